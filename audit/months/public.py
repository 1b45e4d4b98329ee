"""What other capabilities may use of this one, besides its events."""

from audit.months.bridges import (
    Takings,
    bridge_sections,
    bridges_in,
    host_percentages,
    late_changes,
)

__all__ = [
    "Takings",
    "bridge_sections",
    "bridges_in",
    "host_percentages",
    "late_changes",
]
