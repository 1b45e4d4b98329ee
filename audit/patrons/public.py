"""What other capabilities may use of this one, besides its events."""

from audit.patrons.documents import patron_cell, patrons_in
from audit.patrons.estimates import estimates_of
from audit.patrons.forms import WhoForm

__all__ = ["WhoForm", "estimates_of", "patron_cell", "patrons_in"]
