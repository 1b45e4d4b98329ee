"""Best play of every unsplit hand, against what the dealer shows."""

import numpy as np

from tables.blackjack.rules import Rules
from tables.odds import legal
from tables.odds.hands import (
    AFTER,
    BUST,
    BY_HARD_TOTAL,
    COUNTS,
    HARD,
    LIVE,
    POINTS,
    TOTAL,
    Ints,
    Reals,
    row_of,
    total_of,
)
from tables.odds.stakes import Showdown

_EQUAL = 1e-12  # values this close differ only by rounding
_SEVENS = row_of(7, 7, 7)
_TWO_CARDS = np.flatnonzero(COUNTS.sum(axis=1) == 2)
_HAS_ACE = COUNTS[:, 0] > 0


def best_of(values: dict[str, float]) -> str:
    """Return the action of the highest value: the first of equals, or stand if there is none."""
    best = max(values.values(), default=0)
    return next((name for name, value in values.items() if value > best - _EQUAL), "stand")


def doubled_totals(row: int | Ints, keeps_ace_high: bool) -> Ints:
    """Return a doubled hand's total with each card that it may get."""
    return total_of(HARD[row] + POINTS, (POINTS == 1) | keeps_ace_high)


class Play:
    """The value of each action for every unsplit hand, worked back from 21."""

    def __init__(self, rules: Rules, shoe: Ints, showing: tuple[int, ...]) -> None:
        """Work the values out from a shoe that lacks the dealer's cards but has the player's."""
        self.rules, self.shoe, self.showdown = rules, shoe, Showdown(rules, showing)
        left = np.maximum(shoe - COUNTS[:LIVE], 0)
        self._draw = left / np.maximum(left.sum(axis=1, keepdims=True), 1)
        self.blackjack = self.showdown.dealer.blackjack(shoe, COUNTS)
        is_possible = (COUNTS[:LIVE] <= shoe).all(axis=1)
        self._ends = np.zeros((len(COUNTS), 6))
        self._ends[:LIVE][is_possible] = self.showdown.dealer.ends(left[is_possible])
        self._sevens_win = rules.triple_seven_wins

        self._stand = self._finished(np.arange(len(COUNTS)), TOTAL, 1)
        hits_soft_21 = "hit" in legal.options(rules, (1, 5, 5)).actions
        may_hit = (TOTAL < 21) | ((HARD == 11) & _HAS_ACE & hits_soft_21)
        self._hit, best = np.zeros(LIVE), self._stand.copy()
        for rows in reversed(BY_HARD_TOTAL):
            self._hit[rows] = (self._draw[rows] * best[AFTER[rows]]).sum(axis=1)
            np.maximum(best[rows], self._hit[rows], out=best[rows], where=may_hit[rows])
        self.hits = (best > self._stand + _EQUAL)[:LIVE]  # for hands of three cards or more
        self._doubled = {is_high: self._doubling(is_high) for is_high in (False, True)}
        del self._draw, self._ends  # they are most of its size, and it may be kept

    def values(self, points: tuple[int, ...], *, split: bool = False) -> dict[str, float]:
        """Return the value of each legal action but splitting, as for the same cards unsplit."""
        row, options = row_of(*points), legal.options(self.rules, points, split)
        values = {"stand": self._stand[row], "hit": self._hit[row]}
        if "double" in options.actions:
            values["double"] = self._doubled[options.keeps_ace_high][row]
        if "surrender" in options.actions:
            blackjack = self.blackjack[row]
            taken = 0 if self.showdown.has_peeked else 1 if self.rules.surrender == "late" else 0.5
            values["surrender"] = -0.5 * (1 - blackjack) - taken * blackjack
        return {name: float(value) for name, value in values.items() if name in options.actions}

    def _doubling(self, keeps_ace_high: bool) -> dict[int, float]:
        ends = self._finished(
            AFTER[_TWO_CARDS], doubled_totals(_TWO_CARDS[:, None], keeps_ace_high), 2
        )
        return dict(
            zip(_TWO_CARDS.tolist(), (self._draw[_TWO_CARDS] * ends).sum(axis=1), strict=True)
        )

    def _finished(self, rows: Ints, totals: Ints, stake: int) -> Reals:
        blackjack, showdown = self.blackjack[rows], self.showdown
        stood = showdown.played(totals % BUST, self._ends[rows])
        values = stake * np.where(totals == BUST, blackjack - 1, stood)
        values -= blackjack * showdown.taken(totals, stake)
        if self._sevens_win:
            return np.where(rows == _SEVENS, stake * (1 - blackjack * showdown.has_peeked), values)
        return values
