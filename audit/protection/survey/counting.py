"""Bets that follow the shoe, and people who join only when it is good.

The shoe's rounds are put in other orders. An honest player's bets fit the count in those as well
as in the real one, and a counter's do not. Each order keeps the player's own wins and losses where
they were, so a system that follows results gains nothing. Each has the same cards too, so neither
does betting more late in a short shoe.
"""

from collections.abc import Iterator
from itertools import product
from math import exp
from zlib import crc32

import numpy as np

from audit.protection.survey.evidence import Clue, Test
from audit.protection.survey.shoe import SurveyedShoe
from tables.odds.hands import Ints, Reals

ORDERS = 128  # the real one among them
HIGH_LOW = np.array([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1])  # the count that nearly all counters keep
_COUNTS = np.arange(-4, 10, 0.5) + 0.25  # true counts, in the steps that are told apart
_STEPS_UP = (1.4, 2.8, 5.5)  # times the least bet: about 2, 4 and 8
_RAMPS = list(product((0.5, 1.5, 2.5), (0.25, 1.25)))  # the count to begin at, and between steps
_ENTRIES = (1.0, 2.0, 3.0)  # the count to join at
_COVER = 0.15  # the share of bets that have nothing to do with the count

TEST = Test.of(
    "counting",
    [("bets", 3)] * len(_RAMPS) + [("joins", 1)] * 2 * len(_ENTRIES),
)


def _log_chances(thresholds: list[float]) -> Reals:
    """Return the log chance of each bet at each count, for a ramp with these thresholds."""
    reaches = [[1 / (1 + exp((at - count) / 0.5)) for count in _COUNTS] for at in thresholds]
    steps = -np.diff(reaches, axis=0, prepend=1, append=0)
    logs: Reals = np.log((1 - _COVER) * steps + _COVER / len(steps))
    return logs


_BETS = np.stack([_log_chances([t, t + gap, t + 2 * gap]) for t, gap in _RAMPS], axis=-1)
_JOINS = np.stack([_log_chances([count]) for count in _ENTRIES], axis=-1)


def clues(shoe: SurveyedShoe) -> Iterator[Clue]:
    if shoe.uncounted:
        return
    orders = _Orders(shoe)
    for who, stakes in shoe.stakes.items():
        places, bets = np.array(list(stakes)), np.array([s.wagered for s in stakes.values()])
        outcomes = np.full(len(shoe.rounds), 2)
        outcomes[places] = np.sign([stake.main for stake in stakes.values()])
        logs = [_betting(orders, places, bets, outcomes), _joining(orders, places)]
        least = bets.min() if len(places) == orders.rounds else 0  # which they would bet anyway
        worth = float((bets - least) @ shoe.gains[places])
        yield Clue(TEST, who, np.concatenate(logs), len(places), worth)


class _Orders:
    def __init__(self, shoe: SurveyedShoe) -> None:
        self.rounds, self._cards = len(shoe.rounds), shoe.game.full.sum()
        self._each = np.stack([shoe.dealt @ HIGH_LOW, shoe.dealt.sum(1)])
        # Seeded by the cards, so that a shoe always gives the same clues.
        random = np.random.default_rng(crc32(shoe.dealt.tobytes()))
        self._keys = random.random((ORDERS, self.rounds))
        self._keys[0] = np.arange(self.rounds) / self.rounds

    def counts(self, alike: Ints) -> Ints:
        """Return each round's true count in each order, as a place in _COUNTS.

        Only like rounds swap.
        """
        orders = np.empty((ORDERS, self.rounds), np.int64)
        orders[:, alike.argsort(kind="stable")] = (self._keys + alike).argsort()
        each = self._each[:, orders]
        running, gone = each.cumsum(-1) - each
        true = running * 52 / np.maximum(self._cards - gone, 13)
        places: Ints = np.searchsorted(_COUNTS[:-1] + 0.25, true, side="right")
        return places


def _betting(orders: _Orders, places: Ints, bets: Ints, outcomes: Ints) -> Reals:
    steps = np.searchsorted(_STEPS_UP, bets / bets.min())
    if not steps.any():
        return np.zeros(len(_RAMPS))
    return _against_the_others(_BETS[steps, orders.counts(outcomes)[:, places]].sum(1))


def _joining(orders: _Orders, places: Ints) -> Reals:
    """Return the evidence that a player joins when the count is good, and then leaves or stays."""
    if len(places) == orders.rounds:
        return np.zeros(2 * len(_ENTRIES))
    is_in = np.bincount(places, minlength=orders.rounds)
    fits = _JOINS[is_in, orders.counts(np.zeros_like(is_in))]
    return _against_the_others(np.hstack([fits.sum(1), fits[:, : places[0] + 1].sum(1)]))


def _against_the_others(fits: Reals) -> Reals:
    """Return the log of the real order's likelihood over the mean of all orders."""
    best = fits.max(0)
    logs: Reals = fits[0] - best - np.log(np.exp(fits - best).mean(0))
    return logs
