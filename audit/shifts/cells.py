"""A shift's figures as cells, for any report that lists shifts."""

from collections.abc import Collection
from decimal import Decimal

from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Link, Rate, Remark, Section, not_applicable
from audit.models import Shift
from audit.shifts.tray import FROM_ROUNDS
from tables.wording import labels
from tables.wording.money import amount_of


def shift_link(shift: int) -> Link:
    return Link(str(shift), reverse("shift", args=[shift]))


def hand_win_cell(shift: Shift) -> Cell:
    return not_applicable() if shift.hand_win is None else amount_of(shift.hand_win)


def hold_cell(hold: Decimal | None, win: object) -> Cell:
    if hold is None:
        return None if win is None else Remark(_("no drop"))
    return Rate(hold, percent=True)


def headline(name: str, is_mixed: bool) -> str:
    """Return a total's name. Over both kinds of table, it says if it is of the dealt ones alone."""
    label, only = str(labels.FIGURES[name]), _("dealt tables")
    return f"{label} · {only}" if is_mixed and name in FROM_ROUNDS else label


def coverage_sections(
    dealt: Collection[str], counted: Collection[str], in_mixed_boxes: int
) -> list[Section]:
    """Return the section that says which tables each total covers, if they are of both kinds.

    A table that has changed its kind is in both lists. `in_mixed_boxes` counts the dealt shifts
    that share a drop box with a counted one.
    """
    if not (dealt and counted):
        return []

    def listed(codes: Collection[str], partly: Collection[str] = ()) -> str:
        some = _("{table} (its dealt shifts)")
        ordered = sorted(codes, key=lambda code: (len(code), code))
        return _(", ").join(some.format(table=c) if c in partly else c for c in ordered)

    of_all = labels.figures("drop", "win", "hold", "drop_variance")
    of_dealt = labels.figures("hand_win", "theoretical_win", "tray_variance", "net_variance")
    rows = [
        [_(", ").join(of_all), listed({*dealt, *counted})],
        [_(", ").join(of_dealt), listed(dealt, partly=counted)],
    ]
    message = _(
        "Dealt shifts that share a drop box with a counted one, and so have no net variance: "
        "{count}."
    )
    note = message.format(count=in_mixed_boxes) if in_mixed_boxes else ""
    return [Section(_("What the totals cover"), (_("Figures"), _("Tables")), rows, note=note)]
