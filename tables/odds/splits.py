"""The value of splitting, and of splitting again whenever that is allowed.

Each hand is played from its own cards alone. The cards that the other hands draw then make no
difference to it on average, just as burned cards do not. All that counts is which second cards were
known to be of the pair's kind, and which were known not to be.

So let t**m stand for "m other cards are of that kind". A card that is not of it is then 1 - t, and
each way that the splitting can go is a polynomial in t. Only the terms' values need enumerating.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from tables.odds import busts, legal
from tables.odds.hands import COUNTS, Reals, row_of
from tables.odds.play import Play
from tables.odds.shares import any_of
from tables.odds.split_hands import SplitHand
from tables.odds.stakes import SINGLE

_FIRST, _NEW = range(2)  # a hand has the seat's first bet, or a stake that a split has added


class Pair(NamedTuple):
    """What counts of a pair that is about to split, beside its points."""

    left: int  # the cards in the shoe that make it again
    matched: bool  # whether it has had a bonus that plays on
    free: bool  # whether the house staked it, in an earlier split


def of_each_pair(play_of: Callable[[bool], Play]) -> dict[int, "Split"]:
    """Return the split of each pair by its points. They share one pass over the dealer's odds.

    `play_of` gives a split hand's play, for one that is free or not.
    """
    outlook = play_of(False).outlook
    splits = {n: Split(play_of, n) for n in range(1, 11) if outlook.shoe[n - 1] >= 2}
    hands = [hand for split in splits.values() for hand in dict.fromkeys(split.hands)]
    wanted = [hand.left_standing() for hand in hands]
    ends = outlook.showdown.dealer.ends(np.concatenate(wanted))
    for hand, own in zip(hands, np.split(ends, np.cumsum([*map(len, wanted)])), strict=False):
        hand.settle(own)
    return splits


class Split:
    def __init__(self, play_of: Callable[[bool], Play], points: int) -> None:
        play, self._kind = play_of(False), points - 1
        self._showdown, holdings = play.outlook.showdown, play.holdings
        options = legal.options(play.outlook.rules, (points, points), True)
        self._most = play.outlook.rules.max_hands if "split" in options.actions else 2
        removed = 2 + np.arange(2 * self._most - 3)[:, None]  # one for each power of t
        self._shoes = np.maximum(play.outlook.shoe - removed * COUNTS[row_of(points)], 0)
        first = SplitHand(play, points, self._shoes)
        new = SplitHand(play_of(True), points, self._shoes) if options.splits_free else first
        self.hands = first, new
        # Of the pairs that come again: the share that no bonus ends, and of those, the share that
        # get a bonus that plays on.
        pairs = play.shares.ways((any_of(points),) * 2)
        live = {h: share for h, share in pairs.items() if not holdings.ending[SINGLE, h]}
        self._live = sum(live.values())
        matching = sum(share for h, share in live.items() if holdings.lasting[SINGLE, h])
        self._matching = round(matching / (self._live or 1), 12)

    def value(self, pair: Pair) -> float:
        showdown = self._showdown
        value = sum(float((weights * hand.values).sum()) for weights, hand in self._weighed(pair))
        if showdown.has_peeked or showdown.takes == "all" or not showdown.dealer.partner:
            return value
        blackjack = float(showdown.dealer.blackjack(self._shoes[0], COUNTS[0]))
        if showdown.takes == "original" or not blackjack:
            return value - blackjack
        return value - blackjack * (1 - self._all_bust(pair))

    def lines(self, pair: Pair) -> Reals:
        """Return how often the split's hands are paid by each of their holdings' lines."""
        first, new = (np.tensordot(weights, hand.lines) for weights, hand in self._weighed(pair))
        return first + new

    def _weighed(self, pair: Pair) -> Iterator[tuple[Reals, SplitHand]]:
        """Yield the pair's own hand and a new one, with what each of their figures counts for."""
        shoes, twins = self._shoes, self.hands[0].values.shape[1] // 2
        still = np.maximum(pair.left - np.arange(len(shoes)), 0)
        again = still * self._live / np.maximum(shoes.sum(axis=1), 1)
        powers = np.append(1, np.cumprod(again)[:-1])
        # Where a pair has to be of one rank, most cards of its points do not make one.
        share = still / np.maximum(shoes[:, self._kind], 1)
        factors = np.column_stack([powers, -powers * share])[:, None]
        first, new = _courses(self._most, pair.matched, self._matching)[:, :, :twins] * factors
        yield first.reshape(len(shoes), -1), self.hands[pair.free]
        yield new.reshape(len(shoes), -1), self.hands[_NEW]

    def _all_bust(self, pair: Pair) -> float:
        """Return the chance that every hand busts, given that the dealer has blackjack."""
        shoe = self._shoes[0] - COUNTS[row_of(self._showdown.dealer.partner)]
        share = pair.left / max(int(self._shoes[0, self._kind]), 1)
        return busts.chance_of_all(shoe, self._kind, *self.hands[0].busts, self._most, share)


@lru_cache(maxsize=64)
def _courses(most: int, matched: bool, matching: float) -> Reals:
    """Return how often a hand takes a second card, as a polynomial in t.

    The axes are the hand's stake, the power, whether it has had a bonus that plays on, and last:
    every such time, and the times that a pair would split again. A pair has that bonus by the
    chance `matching`.
    """
    times: dict[tuple[int, int, int, float], int] = defaultdict(int)

    def draw(waiting: tuple[tuple[int, float], ...], pairs: int, others: int) -> None:
        if waiting:
            (stake, fresh), rest = waiting[0], waiting[1:]
            times[stake, pairs, others, fresh] += 1
            if may_split := pairs + 2 < most:
                draw(((stake, fresh * (1 - matching)), (_NEW, 1), *rest), pairs + 1, others)
            draw(rest, pairs, others + may_split)

    draw(((_FIRST, 1 - matched), (_NEW, 1)), 0, 0)
    courses = np.zeros((2, 2 * most - 3, 2, 2))
    for (stake, pairs, others, fresh), count in times.items():
        terms = [count * (-1) ** n * comb(others, n) for n in range(others + 1)]
        each = np.outer([fresh, 1 - fresh], [1, pairs + 2 < most])
        courses[stake, pairs : pairs + others + 1] += np.multiply.outer(terms, each)
    return courses
