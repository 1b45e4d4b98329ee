"""What other capabilities may use of this one, besides its events."""

from audit.inbox.blind import counts_trays, written
from audit.inbox.entries import Entry, entries, pressing_first
from audit.inbox.floor import Floor, Part
from audit.inbox.kinds import KINDS, Kind, items_for, kinds_for
from tables.models import Staff

__all__ = [
    "KINDS",
    "Entry",
    "Floor",
    "Kind",
    "Part",
    "counts_trays",
    "entries",
    "items_for",
    "kinds_for",
    "open_count",
    "pressing_first",
    "written",
]


def open_count(staff: Staff) -> int:
    return items_for(staff).filter(closed=None).count()
