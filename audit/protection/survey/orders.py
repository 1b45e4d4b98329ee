"""A shoe's rounds in other orders, against which the real order is measured.

An honest player's bets fit a count in those as well as in the real one, and a counter's do not.
Each order keeps the player's own wins and losses where they were, so a system that follows results
gains nothing. Each has the same cards too, so neither does betting more late in a short shoe.
"""

from zlib import crc32

import numpy as np

from audit.protection.survey.shoe import SurveyedShoe
from tables.odds.hands import Ints, Reals

ORDERS = 128  # the real one among them, as the first


def lots(shoe: SurveyedShoe) -> Reals:
    """Draw each round's lot in each order. A shoe always gets the same, and so the same clues."""
    rounds = len(shoe.rounds)
    drawn = np.random.default_rng(crc32(shoe.dealt.tobytes())).random((ORDERS, rounds))
    drawn[0] = np.arange(rounds) / rounds
    return drawn


class Orders:
    """Only rounds that have the same number in `alike` change places."""

    def __init__(self, shoe: SurveyedShoe, lots: Reals, alike: Ints) -> None:
        self._rounds = np.empty(lots.shape, np.int64)
        self._rounds[:, alike.argsort(kind="stable")] = (lots + alike).argsort()
        left = shoe.game.rules.cards_in_shoe - self.running(shoe.dealt.sum(1))
        self.decks_left: Reals = np.maximum(left, 13) / 52

    def running(self, counts: Ints | Reals) -> Reals:
        """Return the running count before each place in each order, given each round's own."""
        each = counts[self._rounds]
        before: Reals = each.cumsum(-1) - each
        return before


def against_the_others(fits: Reals) -> Reals:
    """Return the log of the real order's likelihood over the mean of all orders."""
    best = fits.max(0)
    logs: Reals = fits[0] - best - np.log(np.exp(fits - best).mean(0))
    return logs
