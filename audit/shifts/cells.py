"""A shift's figures as cells, for any report that lists shifts."""

from decimal import Decimal

from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Link, Rate, Remark


def shift_link(shift: int) -> Link:
    return Link(str(shift), reverse("shift", args=[shift]))


def hold_cell(hold: Decimal | None, win: object) -> Cell:
    if hold is None:
        return None if win is None else Remark(_("no drop"))
    return Rate(hold, percent=True)
