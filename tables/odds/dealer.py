"""How the dealer's hand ends, from any shoe."""

from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np

from tables.odds.drawing import Draws, distinct, with_size
from tables.odds.hands import BUST, Ints, Reals

_EACH = np.ones(10, np.int64)
ENDS = np.arange(17, BUST + 1)  # blackjack is not among them
_SMALL = 3  # the ace, the 2 and the 3


class Dealer:
    """Each set of cards that the dealer can finish with, and in how many orders it can come.

    Shoes and sets number thousands each, but they have only hundreds of different halves: their
    small cards, and the rest. So the products are worked out for the halves.
    """

    def __init__(self, showing: tuple[int, ...], hits_soft_17: bool) -> None:
        # The points of the one card that makes blackjack, or 0.
        self.partner = 11 - showing[0] if showing in ((1,), (10,)) else 0
        finished = _finished(showing, self.partner, hits_soft_17)
        codes, totals = np.array([*finished]).T
        counts = codes[:, None] // 16 ** np.arange(10) % 16
        small, its_small = distinct(with_size(counts[:, :_SMALL], counts))
        large, its_large = distinct(counts[:, _SMALL:])
        self._small, self._large = Draws(small), Draws(large, sized=False)
        self._orders = np.zeros((len(large), len(small), len(ENDS)))
        self._orders[its_large, its_small, totals - ENDS[0]] = [*finished.values()]

    def ends(self, shoes: Ints) -> Reals:
        """Return, for each shoe, the chance of each of ENDS."""
        small, its_small = distinct(with_size(shoes[:, :_SMALL], shoes))
        large, its_large = distinct(shoes[:, _SMALL:])
        of_small = self._small.products(small)
        of_large = np.tensordot(self._large.products(large), self._orders, 1)
        order = np.argsort(its_large, kind="stable")
        bounds, its_small = [0, *np.bincount(its_large).cumsum().tolist()], its_small[order]
        ends = np.empty((len(shoes), len(ENDS)))
        ends[order] = np.concatenate(
            [
                of_small[its_small[a:b]] @ own
                for (a, b), own in zip(pairwise(bounds), of_large, strict=True)
            ]
        )
        return ends

    def blackjack(self, shoes: Ints, drawn: Ints) -> Reals:
        """Return the chance of a dealer's blackjack, once the drawn cards have left the shoe."""
        kind = self.partner - 1
        partners = np.maximum(shoes[..., kind] - drawn[..., kind], 0) * bool(self.partner)
        chance: Reals = partners / np.maximum(shoes @ _EACH - drawn @ _EACH, 1)
        return chance


dealer = cache(Dealer)


def _finished(
    showing: tuple[int, ...], partner: int, hits_soft_17: bool
) -> Counter[tuple[int, int]]:
    """Return in how many orders the dealer can draw each set of cards, by its code and total."""
    drawing, finished = Counter({(0, sum(showing), 1 in showing): 1}), Counter[tuple[int, int]]()
    while drawing:
        before, drawing = drawing, Counter()
        for (code, hard, has_ace), orders in before.items():
            is_soft = has_ace and hard <= 11
            total = hard + 10 * is_soft
            if total >= 17 + (is_soft and hits_soft_17):
                finished[code, min(total, BUST)] += orders
                continue
            for points in range(1, 11):
                if code or points != partner:
                    drawing[code + 16 ** (points - 1), hard + points, has_ace or points == 1] += (
                        orders
                    )
    return finished
