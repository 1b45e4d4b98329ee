"""The theoretical win: what the house expects from the bets that were placed."""

from collections import Counter, defaultdict
from decimal import Decimal

from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from audit.core.period import Period
from audit.models import Result
from tables.blackjack.felt import Standing
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import house_edge
from tables.blackjack.spots import BETTORS, MAIN, SIDES
from tables.edges import store
from tables.wording import labels


class TheoreticalWin:
    """Each first bet times its edge. Tips have none, since they neither double nor split."""

    def __init__(self) -> None:
        self._bets = Counter[tuple[Rules, str]]()

    def add(self, round: Round) -> None:
        void = {hand.seat for hand in round.felt.hands if hand.standing is Standing.VOID}
        for seat, amount, spot in round.bets:
            if seat not in void and (spot in BETTORS or spot in SIDES):
                self._bets[round.rules, MAIN if spot in BETTORS else spot] += amount

    def total(self) -> int:
        return round(sum(amount * edge(*bet) for bet, amount in self._bets.items()))


def edge(rules: Rules, spot: str) -> float:
    if spot == MAIN:
        return store.of(rules)
    return float(house_edge(spot, rules.decks, rules.pay_table(spot)))


def section(period: Period) -> Section:
    wanted = "table", "report__figures__theoretical_win", "report__figures__hand_win"
    tables: dict[str, list[tuple[Decimal, Decimal]]] = defaultdict(list)
    for table, expected, won in (
        Result.objects.filter(period.shifts).values_list(*wanted).iterator()
    ):
        if expected is not None:
            tables[table].append((Decimal(str(expected)), Decimal(str(won))))
    rows = [_line(table, tables[table]) for table in sorted(tables, key=lambda t: (len(t), t))]
    total = _line(_("Total"), [shift for own in tables.values() for shift in own]) if rows else []
    columns = (
        _("Table"),
        _("Shifts"),
        *labels.figures("hand_win", "theoretical_win"),
        _("Hand win above that"),
    )
    note = _("From closed shifts whose reports have it. It is for best play from a full shoe.")
    return Section(str(labels.FIGURES["theoretical_win"]), columns, rows, total, note)


def _line(label: str, shifts: list[tuple[Decimal, Decimal]]) -> list[Cell]:
    expected, won = (sum(column, Decimal(0)) for column in zip(*shifts, strict=True))
    return [label, len(shifts), won, expected, won - expected]
