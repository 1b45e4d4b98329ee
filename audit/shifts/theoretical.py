"""The theoretical win: what the house expects from the bets that were placed."""

from collections import Counter, defaultdict
from functools import cache

from tables.blackjack.felt import Standing
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.spots import BETTORS, MAIN, TIP
from tables.edges import store
from tables.odds.side_bets import house_edge


class TheoreticalWin:
    """Each first bet times its edge. Tips have none, since they neither double nor split."""

    def __init__(self) -> None:
        self._bets = Counter[tuple[Rules, str]]()
        self._edge = cache(bet_edge)

    def add(self, round: Round) -> float:
        """Count a round's bets, and return their theoretical win."""
        void = {hand.seat for hand in round.felt.hands if hand.standing is Standing.VOID}
        own: dict[str, int] = defaultdict(int)
        for seat, amount, spot in round.bets:
            if seat not in void and spot != TIP:
                own[MAIN if spot in BETTORS else spot] += amount
        for spot, amount in own.items():
            self._bets[round.rules, spot] += amount
        return sum(amount * self._edge(round.rules, spot) for spot, amount in own.items())

    def total(self, spot: str | None = None) -> int:
        """Return the theoretical win of all the bets, or of those on one side bet's spot."""
        own = {bet: amount for bet, amount in self._bets.items() if spot in (None, bet[1])}
        return round(sum(amount * self._edge(*bet) for bet, amount in own.items()))

    def side_bets(self) -> set[str]:
        return {spot for _rules, spot in self._bets} - {MAIN}


def bet_edge(rules: Rules, spot: str) -> float:
    if spot == MAIN:
        return store.of(rules)
    return float(house_edge(rules.sides[spot], rules))
