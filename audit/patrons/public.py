"""What other capabilities may use of this one, besides its events."""

from audit.patrons.documents import patron_cell, patrons_in
from audit.patrons.estimates import estimates_of
from audit.patrons.forms import WhoForm, enter_seating

__all__ = ["WhoForm", "enter_seating", "estimates_of", "patron_cell", "patrons_in"]
