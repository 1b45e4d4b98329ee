"""What finished hands win, in first bets.

Where the dealer peeks, a blackjack has ended the round before any choice. It counts as nothing
here, and the caller takes it off once.
"""

import numpy as np

from tables.blackjack.rules import Rules
from tables.odds.dealer import ENDS, dealer
from tables.odds.hands import BUST, HARD, TOTAL, Ints, Reals

# How a hand is staked. A double may make its aces count 1, or be the house's.
SINGLE, DOUBLE, LOW_DOUBLE, FREE_DOUBLE = range(4)
RIDING: Ints = np.array([1, 2, 2, 2])
_AT_STAKE: Ints = np.array([1, 2, 2, 1])
TOTALS: Ints = np.stack([TOTAL, TOTAL, np.minimum(HARD, BUST), TOTAL])  # by staking and row
SETTLED = 0  # stands for the total of a hand that has nothing left to win or lose

_PEEKS: dict[tuple[int, ...], str] = {(1,): "ace", (10,): "ten"}


class Showdown:
    """The dealer's outcomes are each of ENDS, then a 22 that pushes, and last blackjack."""

    def __init__(self, rules: Rules, showing: tuple[int, ...]) -> None:
        self.dealer = dealer(showing, rules.dealer_hits_soft_17, rules.dealer_22_pushes)
        self.has_peeked = _PEEKS.get(showing, "") in rules.peek
        self.takes, self._lost_ties = rules.dealer_blackjack_takes, rules.dealer_wins_ties

    def outcomes(self, ends: Reals, blackjack: Reals) -> Reals:
        """Return the chance of each outcome. A bust hand needs no `ends`, and may give zeros."""
        rest = 1 - blackjack - ends @ np.ones(len(ENDS))
        return np.concatenate([ends, rest[..., None], blackjack[..., None]], axis=-1)

    def nets(self, *, free: bool = False, split: bool = False) -> Reals:
        """Return a hand's net, by its staking, its total and the dealer's outcome.

        A `free` hand's first bet is the house's. With `split`, the one bet that a blackjack may
        take from the whole seat is left out.
        """
        totals, stakes = np.arange(BUST + 1)[:, None], (_AT_STAKE - free)[:, None, None]
        is_bust, beaten = totals == BUST, np.where(ENDS == BUST, -1, ENDS)
        wins = (totals > beaten) & ~is_bust
        loses = (totals < beaten + np.isin(ENDS, self._lost_ties)) | is_bust
        at_risk = {"all": True, "original": False, "busted-plus-one": is_bust}[self.takes]
        taken = np.where(at_risk, stakes, np.full(totals.shape, not split)) * (not self.has_peeked)
        played = RIDING[:, None, None] * wins - stakes * loses
        nets: Reals = np.concatenate([played, -stakes * is_bust, -taken], axis=-1, dtype=float)
        nets[:, SETTLED] = 0
        return nets
