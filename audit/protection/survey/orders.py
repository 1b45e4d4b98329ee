"""A shoe's rounds in other orders, against which the real order is measured.

An honest player's bets fit a count in those as well as in the real one, and a counter's do not.
Each order keeps the player's own wins and losses where they were, so a system that follows results
gains nothing. Each has the same cards too, so neither does betting more late in a short shoe.
"""

from functools import cache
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
    """Only rounds that have the same number in `alike` change places.

    Its arrays have a row for each place in the shoe, and a column for each order.
    """

    def __init__(self, shoe: SurveyedShoe, lots: Reals, alike: Ints) -> None:
        self._rounds = np.empty(lots.shape[::-1], np.int64)
        self._rounds[alike.argsort(kind="stable")] = (lots + alike).argsort().T
        self._earlier = _earlier(len(alike))
        left = shoe.game.rules.cards_in_shoe - self.running(shoe.sizes)
        self.decks_left: Reals = np.maximum(left, 13) / 52

    def running(self, counts: Reals) -> Reals:
        """Return the running count before each place in each order, given each round's own."""
        return self._earlier @ counts.take(self._rounds)


@cache
def _earlier(rounds: int) -> Reals:
    return np.tri(rounds, k=-1)


def against_the_others(fits: Reals) -> Reals:
    """Return the log of the real order's likelihood over the mean of all orders.

    `fits` has the log likelihoods, with a row for each order and a column for each pattern.
    """
    by_pattern = np.ascontiguousarray(fits.T)
    by_pattern -= by_pattern.max(1, keepdims=True)
    logs: Reals = by_pattern[:, 0] - np.log(np.exp(by_pattern).sum(1) / ORDERS)
    return logs
