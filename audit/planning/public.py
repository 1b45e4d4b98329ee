"""What other capabilities may use of this one."""

from audit.planning.views import YieldView

__all__ = ["YieldView"]
