"""What finished hands win on average, in first bets.

Where the dealer peeks, a blackjack has ended the round before any choice. It counts as nothing
here, and the caller takes it off once.
"""

import numpy as np

from tables.blackjack.rules import Rules
from tables.odds.dealer import ENDS, dealer
from tables.odds.hands import BUST, Ints, Reals

_PEEKS: dict[tuple[int, ...], str] = {(1,): "ace", (10,): "ten"}


class Showdown:
    def __init__(self, rules: Rules, showing: tuple[int, ...]) -> None:
        self.dealer = dealer(showing, rules.dealer_hits_soft_17)
        self.has_peeked = _PEEKS.get(showing, "") in rules.peek
        self.takes = rules.dealer_blackjack_takes
        totals = np.arange(BUST)[:, None]
        loses_tie = (totals == ENDS) & np.isin(ENDS, rules.dealer_wins_ties)
        # For each total that stands, its net against each of the dealer's.
        self.nets: Reals = np.where(ENDS == BUST, 1.0, np.sign(totals - ENDS) - loses_tie)

    def played(self, totals: Ints, ends: Reals) -> Reals:
        """Return what a stake of 1 wins on standing hands, when the dealer has no blackjack."""
        won: Reals = (self.nets[totals] * ends).sum(axis=-1)
        return won

    def taken(self, totals: Ints, stake: Ints | int, *, split: bool = False) -> Reals:
        """Return what a dealer's blackjack takes, apart from the one bet that a split may lose."""
        if self.has_peeked:
            return np.zeros(totals.shape)
        is_at_risk = {"all": True, "original": False, "busted-plus-one": totals == BUST}[self.takes]
        return np.where(is_at_risk, stake, np.full(totals.shape, 0.0 if split else 1.0))
