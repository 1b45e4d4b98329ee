"""What other capabilities may use of this one, besides its events."""

from audit.patrons.documents import patron_cell, patrons_in

__all__ = ["patron_cell", "patrons_in"]
