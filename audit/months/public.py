"""What other capabilities may use of this one, besides its events."""

from audit.months.bridges import (
    Takings,
    bridge_sections,
    bridges_in,
    host_percentages,
    late_changes,
)
from audit.months.calendar import Month
from audit.months.dues import Terms

__all__ = [
    "Month",
    "Takings",
    "Terms",
    "bridge_sections",
    "bridges_in",
    "host_percentages",
    "late_changes",
]
