"""What other capabilities may use of this one."""

from audit.pit.trays import Level, levels

__all__ = ["Level", "levels"]
