"""What other capabilities may use of this one, besides its events."""

from audit.staff.dealer_list import weekly_sections
from audit.staff.views import DealersPage, DealersView

__all__ = ["DealersPage", "DealersView", "weekly_sections"]
