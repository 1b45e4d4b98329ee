"""What other capabilities may use of this one."""

from audit.dealers.listing import weekly_sections
from audit.dealers.views import DealersView

__all__ = ["DealersView", "weekly_sections"]
