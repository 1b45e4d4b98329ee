"""Bets that follow the shoe, and people who join only when it is good.

The bets are held against the high-low count, a count of aces and fives, and each side bet's own.
"""

from collections.abc import Iterator
from itertools import product
from math import exp

import numpy as np

from audit.protection.survey import side_counts
from audit.protection.survey.evidence import Clue, Test
from audit.protection.survey.orders import Orders, against_the_others, lots
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.side_counts import Placed
from tables.odds.hands import Ints, Reals

HIGH_LOW = np.array([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1])  # the count that nearly all counters keep
ACE_FIVE = np.array([-1, 0, 0, 0, 1, 0, 0, 0, 0, 0])  # the simplest, which is kept as it runs
_LOWEST = -4
_COUNTS = np.arange(_LOWEST, 10, 0.5) + 0.25  # in the steps that are told apart
_STEPS_UP = (1.4, 2.8, 5.5)  # times the least bet: about 2, 4 and 8
_RAMPS = list(product((0.5, 1.5, 2.5), (0.25, 1.25)))  # the count to begin at, and between steps
_ENTRIES = (1.0, 2.0, 3.0)  # the count to join at
_RAISES = (0.75, 1.75, 3.25)  # the count of aces and fives to bet more at
_COVER = 0.15  # the share of bets that have nothing to do with the count
_ABSENT = 2  # stands for the result of a round that a player sat out

# A new pattern goes last, since stored evidence has them in this order.
TEST = Test.of(
    "counting",
    [("bets", 3)] * len(_RAMPS)
    + [("joins", 1)] * 2 * len(_ENTRIES)
    + [("fives", 1)] * 2 * len(_RAISES)
    + [("sides", 1)] * 2 * len(side_counts.HABITS),
)
_IS_SIDES = np.array(TEST.patterns) == "sides"


def _log_chances(thresholds: list[float]) -> Reals:
    """Return the log chance of each bet at each count, for a ramp with these thresholds."""
    reaches = [[1 / (1 + exp((at - count) / 0.5)) for count in _COUNTS] for at in thresholds]
    steps = -np.diff(reaches, axis=0, prepend=1, append=0)
    logs: Reals = np.log((1 - _COVER) * steps + _COVER / len(steps))
    return logs


_BETS = np.stack([_log_chances([t, t + gap, t + 2 * gap]) for t, gap in _RAMPS], axis=-1)
_JOINS = np.stack([_log_chances([count]) for count in _ENTRIES], axis=-1)
_FIVES = np.stack([_log_chances([count]) for count in _RAISES], axis=-1)


def clues(shoe: SurveyedShoe) -> Iterator[Clue]:
    if shoe.uncounted:
        return
    counts = _Counts(shoe)
    for who in dict.fromkeys([*shoe.stakes, *shoe.side_bettors]):
        stakes, outcomes = shoe.stakes.get(who, {}), np.full(len(shoe.rounds), _ABSENT)
        places = np.array(list(stakes), np.int64)
        bets = np.array([stake.wagered for stake in stakes.values()])
        outcomes[places] = np.sign([stake.main for stake in stakes.values()])
        sides = side_counts.placed_by(who, shoe)
        by_high_low, by_fives = counts.betting(places, bets, outcomes)
        logs = [by_high_low, counts.joining(places), by_fives, counts.siding(sides, outcomes)]
        least = bets.min() if len(places) == len(shoe.rounds) else 0  # which they would bet anyway
        main = float((bets - least) @ shoe.gains[places])
        side = sum(float((bet.amounts - bet.amounts.min()) @ bet.advantages) for bet in sides)
        worth = np.where(_IS_SIDES, side, main)
        yield Clue(TEST, who, np.concatenate(logs), len(places) or len(shoe.rounds), worth)


class _Counts:
    """Each method returns the evidence for its patterns."""

    def __init__(self, shoe: SurveyedShoe) -> None:
        self._shoe, self._lots, full = shoe, lots(shoe), shoe.game.full
        # A deck that lacks a rank would make a count drift, so each is balanced for its game.
        self._high_low, self._ace_five = (
            shoe.dealt @ (tags - tags @ full / full.sum()) for tags in (HIGH_LOW, ACE_FIVE)
        )

    def betting(self, places: Ints, bets: Ints, outcomes: Ints) -> tuple[Reals, Reals]:
        """Weigh the sizes of the bets, by the high-low count and by that of aces and fives."""
        steps = np.searchsorted(_STEPS_UP, bets / bets.min()) if len(bets) else places
        if not steps.any():
            return np.zeros(len(_RAMPS)), np.zeros(2 * len(_RAISES))
        orders, is_raised = Orders(self._shoe, self._lots, outcomes), np.sign(steps)
        decks = orders.decks_left[places]
        high_low, fives = (orders.running(own)[places] for own in (self._high_low, self._ace_five))
        # Some divide the fives by the decks that are left. A point of that is worth about three.
        by_fives = (_fits(_FIVES, is_raised, each).sum(0) for each in (fives, 3 * fives / decks))
        fits = np.concatenate([_fits(_BETS, steps, high_low / decks).sum(0), *by_fives], axis=1)
        logs = against_the_others(fits)
        return logs[: len(_RAMPS)], logs[len(_RAMPS) :]

    def joining(self, places: Ints) -> Reals:
        """Weigh whether a player joins when the count is good, and then leaves or stays."""
        rounds = len(self._shoe.rounds)
        if len(places) in (0, rounds):
            return np.zeros(2 * len(_ENTRIES))
        is_in = np.bincount(places, minlength=rounds)
        orders = Orders(self._shoe, self._lots, np.zeros_like(is_in))
        fits = _fits(_JOINS, is_in, orders.running(self._high_low) / orders.decks_left)
        return against_the_others(np.hstack([fits.sum(0), fits[: places[0] + 1].sum(0)]))

    def siding(self, sides: list[Placed], outcomes: Ints) -> Reals:
        """Weigh when side bets were placed. If that was always, weigh when the player was there."""
        for alike in (outcomes, np.zeros_like(outcomes)) if sides else ():
            places = np.flatnonzero(alike != _ABSENT)
            if varied := [bet for bet in sides if bet.is_raised(places).any()]:
                orders = Orders(self._shoe, self._lots, alike)
                each = [
                    np.hstack([bet.fits(orders, places), bet.kept_simply().fits(orders, places)])
                    for bet in varied
                ]
                return against_the_others(np.sum(each, 0))
        return np.zeros(2 * len(side_counts.HABITS))


def _fits(table: Reals, steps: Ints, counts: Reals) -> Reals:
    """Return the log chance of each round's step at its count, by round, order and pattern."""
    at = np.minimum(np.maximum(2 * (counts - _LOWEST), 0), len(_COUNTS) - 1).astype(np.int64)
    return table.reshape(-1, table.shape[-1]).take(at + len(_COUNTS) * steps[:, None], 0)
