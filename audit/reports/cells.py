"""The sums of some shifts as cells, each of which says so if its figure is unknown."""

from decimal import Decimal

from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Rate, Remark, not_applicable
from audit.reports.totals import Sums
from audit.shifts.public import FROM_ROUNDS, hold_cell, hold_of
from tables.wording.money import amount_of

COMPARED = ("win", "drop", "hold", "theoretical_win", "hand_win")


def _applies(row: Sums, name: str) -> bool:
    """Return whether a figure exists for any of a row's shifts."""
    if name not in (*FROM_ROUNDS, "rounds") or "dealt" not in row:
        return True
    return bool(row["dealt"] > (row.get("without_net", 0) if name == "net_variance" else 0))


def played_in(row: Sums, name: str) -> Cell:
    if not _applies(row, name):
        return not_applicable()
    played: int = row.get(f"sum_{name}", 0)
    return played if name == "rounds" else amount_of(played)


def money_in(row: Sums, name: str) -> Cell:
    if not _applies(row, name):
        return not_applicable()
    if row.get(name) is not None:
        return amount_of(row[name])
    return Remark(_("shared")) if row.get("shared") and name != "tray_variance" else None


def hold_in(row: Sums) -> Cell:
    if row.get("win") is None:
        return money_in(row, "win")
    return hold_cell(hold_of(row.get("win"), row.get("held")), row.get("win"))


def figure_in(row: Sums, name: str) -> Cell:
    if name == "hold":
        return hold_in(row)
    return played_in(row, name) if name in ("hand_win", "rounds") else money_in(row, name)


def is_counted(row: Sums) -> bool:
    """Return whether the drop and the win are those of all the shifts."""
    return bool((row.get("counted") or 0) >= row.get("shifts", 0))


def difference(name: str, row: Sums, other: Sums) -> Cell:
    """Return by how much a figure is above another row's. A part is not set against a whole."""
    now, then = figure_in(row, name), figure_in(other, name)
    if name in ("win", "drop", "hold") and not (is_counted(row) and is_counted(other)):
        return Remark(_("not all counted"))
    if isinstance(now, Rate) and isinstance(then, Rate):
        return Rate(now.value - then.value, percent=True)
    if isinstance(now, Decimal | int) and isinstance(then, Decimal | int):
        return now - then
    return ""
