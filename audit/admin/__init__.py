"""The trail in Django's admin. No page here changes anything: some add an event."""

from audit.admin import disputes, house, reports, rounds

__all__ = ["disputes", "house", "reports", "rounds"]
