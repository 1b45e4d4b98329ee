"""The back office's rows. All are derived from the trail."""

from audit.models.report import Report
from audit.models.search import Cursor, Round, Shift

__all__ = ["Cursor", "Report", "Round", "Shift"]
