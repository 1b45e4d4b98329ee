"""What other capabilities may use of this one, besides its events."""

from audit.patrons.documents import patron_cell

__all__ = ["patron_cell"]
