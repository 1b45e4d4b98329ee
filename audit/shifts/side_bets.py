"""Each side bet's handle, win and theoretical win, for a shift or a period."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from audit.shifts.stored import SideBetPlayed
from audit.shifts.tray import as_minor
from tables.blackjack.money import format_amount
from tables.records.envelope import Data
from tables.wording import labels
from tables.wording.money import amount_of

FIGURES = ("wagered", "hand_win", "theoretical_win")


class SideBetSums(NamedTuple):
    spot: str
    wagered: int
    hand_win: int
    theoretical_win: int

    @classmethod
    def stated(cls, line: SideBetPlayed) -> "SideBetSums":
        return cls(line.spot, *(as_minor(getattr(line, name)) or 0 for name in FIGURES))

    def as_data(self, decimals: int) -> Data:
        amounts = {name: format_amount(getattr(self, name), decimals) for name in FIGURES}
        return {"spot": self.spot, **amounts}


def side_bet_sections(bets: Iterable[SideBetSums], note: str = "") -> list[Section]:
    """Return the section on side bets, or none if nobody placed one."""
    named = sorted((labels.spot_label(spot), amounts) for spot, *amounts in bets)
    rows: list[list[Cell]] = [[name, *map(amount_of, amounts)] for name, amounts in named]
    sums = map(sum, zip(*(amounts for _name, amounts in named), strict=True))
    columns = _("Side bet"), *labels.figures(*FIGURES)
    total: list[Cell] = [_("Total"), *map(amount_of, sums)]
    return [Section(_("Side bets"), columns, rows, total, note)] if rows else []
