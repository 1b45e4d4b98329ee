"""The value of splitting, and of splitting again whenever that is allowed.

Each hand is played as it would be unsplit, from its own cards alone. The cards that the other hands
draw then make no difference to it on average, just as burned cards do not. All that counts is which
second cards were known to be of the pair's kind, and which were known not to be.

So let t**m stand for "m other cards are of that kind". A card that is not of it is then 1 - t, and
each way that the splitting can go is a polynomial in t. Only the terms' values need enumerating.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from tables.odds import busts, legal
from tables.odds.drawing import Draws, with_size
from tables.odds.hands import AFTER, BUST, BY_HARD_TOTAL, COUNTS, LIVE, TOTAL, Ints, Reals, row_of
from tables.odds.play import Play, best_of, doubled_totals


class _Endings(NamedTuple):
    """Each way for one split hand to finish."""

    rows: Ints
    totals: Ints
    stakes: Ints
    orders: Reals  # in how many it is reached: with any second card, and with the pair's own
    has_two_cards: Ints


def of_each_pair(play: Play) -> dict[int, "Split"]:
    """Return the split of each pair by its points. They share one pass over the dealer's odds."""
    splits = {n: Split(play, n) for n in range(1, 11) if play.shoe[n - 1] >= 2}
    wanted = [split.left_standing() for split in splits.values()]
    ends = play.showdown.dealer.ends(np.concatenate(wanted))
    for split, own in zip(
        splits.values(), np.split(ends, np.cumsum([*map(len, wanted)])), strict=False
    ):
        split.settle(own)
    return splits


class Split:
    def __init__(self, play: Play, points: int) -> None:
        self.play, self.kind = play, points - 1
        again = "split" in legal.options(play.rules, (points, points), True).actions
        self._most = play.rules.max_hands if again else 2
        self._courses = _courses(self._most)
        own = COUNTS[row_of(points)]
        removed = 2 + np.arange(self._courses.length)
        self._shoes = np.maximum(play.shoe - removed[:, None] * own, 0)  # one for each power of t
        self._endings = _endings(play, points)

    def _drawn(self) -> Ints:
        """Return the cards that each ending draws. They are not cached, to save memory."""
        drawn: Ints = COUNTS[self._endings.rows] - COUNTS[row_of(self.kind + 1)]
        return drawn

    def left_standing(self) -> Ints:
        standing = self._drawn()[self._endings.totals < BUST]
        left: Ints = np.maximum(self._shoes[:, None] - standing, 0).reshape(-1, 10)
        return left

    def settle(self, ends: Reals) -> None:
        """Work out the hands' values, given how the dealer ends from each of `left_standing`."""
        endings, showdown, drawn = self._endings, self.play.showdown, self._drawn()
        is_bust = endings.totals == BUST
        blackjack = showdown.dealer.blackjack(self._shoes[:, None], drawn)
        played = blackjack - 1
        ends = ends.reshape(len(played), -1, ends.shape[1])
        played[:, ~is_bust] = showdown.played(endings.totals[~is_bust], ends)
        taken = showdown.taken(endings.totals, endings.stakes, split=True)
        if self.play.rules.split_21_pushes_blackjack:
            taken = taken * (1 - endings.has_two_cards * (endings.totals == 21))
        chances = Draws(with_size(drawn)).products(with_size(self._shoes))
        self._values = (chances * (endings.stakes * played - blackjack * taken)) @ endings.orders

    def value(self, matching: int) -> float:
        """Return the split's value. `matching` counts the cards left that make the pair again."""
        shoes, courses, showdown = self._shoes, self._courses, self.play.showdown
        still = np.maximum(matching - np.arange(courses.length), 0)
        powers = np.append(1, np.cumprod(still / np.maximum(shoes.sum(axis=1), 1))[:-1])
        # Where a pair has to be of one rank, most cards of its points do not make one.
        share = still / np.maximum(shoes[:, self.kind], 1)
        weights = np.column_stack([courses.any, -courses.plain * share]) * powers[:, None]
        value = float((weights * self._values).sum())
        blackjack = showdown.dealer.blackjack(shoes, COUNTS[0])
        if showdown.has_peeked or showdown.takes == "all" or not blackjack[0]:
            return value
        if showdown.takes == "original":
            return value - float(blackjack[0])
        return value - float(blackjack[0]) * (1 - self._all_bust(float(share[0])))

    def _all_bust(self, share: float) -> float:
        """Return the chance that every hand busts, given that the dealer has blackjack."""
        is_bust, dealer = self._endings.totals == BUST, self.play.showdown.dealer
        shoe = self._shoes[0] - COUNTS[row_of(dealer.partner)]
        drawn, orders = self._drawn()[is_bust], self._endings.orders[is_bust]
        return busts.chance_of_all(shoe, self.kind, drawn, orders, self._most, share)


def _endings(play: Play, points: int) -> _Endings:
    orders, early = np.zeros((len(COUNTS), 2)), []
    for second in range(1, 11):
        hand, order = (points, second), (1.0, float(second == points))
        row, values = row_of(*hand), play.values(hand, split=True)
        match best_of(values):
            case "stand":
                early.append((row, TOTAL[row], 1, order, 1))
            case "double":
                totals = doubled_totals(row, legal.options(play.rules, hand, True).keeps_ace_high)
                early += [(*end, 2, order, 0) for end in zip(AFTER[row], totals, strict=True)]
            case _:
                orders[AFTER[row]] += order
    for level in BY_HARD_TOTAL:
        hitting = level.start + np.flatnonzero(play.hits[level] & (orders[level, 0] > 0))
        np.add.at(orders, AFTER[hitting], orders[hitting, None])
    orders[:LIVE][play.hits] = 0
    rows = np.flatnonzero(orders[:, 0])
    late = rows, TOTAL[rows], np.ones_like(rows), orders[rows], np.zeros_like(rows)
    if not early:
        return _Endings(*late)
    return _Endings._make(map(np.concatenate, zip(late, zip(*early, strict=True), strict=True)))


class _Courses(NamedTuple):
    """Polynomials in t, summed over all the ways that the splitting can go."""

    any: Reals  # for each hand
    plain: Reals  # for each hand whose second card is known not to make a pair

    @property
    def length(self) -> int:
        return len(self.any)


@cache
def _courses(most: int) -> _Courses:
    def polynomial(pairs: int, others: int) -> Reals:
        terms = np.zeros(2 * most - 3)
        terms[pairs : pairs + others + 1] = [(-1) ** n * comb(others, n) for n in range(others + 1)]
        return terms

    def ways(hands: int, waiting: int, plain: int) -> Iterator[tuple[int, int, int]]:
        if not waiting or hands == most:
            yield hands, waiting, plain
        else:
            yield from ways(hands + 1, waiting + 1, plain)
            yield from ways(hands, waiting - 1, plain + 1)

    free, known = np.zeros((2, 2 * most - 3))
    for hands, waiting, plain in ways(2, 2, 0):
        free += waiting * polynomial(hands - 2, plain)
        if plain:
            known += plain * polynomial(hands - 2, plain - 1)
    return _Courses(free + known, known)
