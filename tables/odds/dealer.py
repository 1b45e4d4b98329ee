"""How the dealer's hand ends, from any shoe."""

from functools import cache
from itertools import pairwise

import numpy as np

from tables.odds.drawing import Draws, distinct, with_size
from tables.odds.hands import AFTER, BUST, COUNTS, FIRST_ROWS, HARD, TOTAL, Ints, Reals, row_of

_EACH = np.ones(10, np.int64)
ENDS = np.arange(17, BUST + 1)  # neither blackjack nor a 22 that pushes is among them
_SMALL = 3  # the ace, the 2 and the 3


class Dealer:
    """Each set of cards that the dealer can finish with, and in how many orders it can come.

    Shoes and sets number thousands each, but they have only hundreds of different halves: their
    small cards, and the rest. So the products are worked out for the halves.
    """

    def __init__(self, showing: tuple[int, ...], hits_soft_17: bool, pushes_on_22: bool) -> None:
        # The points of the one card that makes blackjack, or 0.
        self.partner = 11 - showing[0] if showing in ((1,), (10,)) else 0
        orders = _orders(row_of(*showing), hits_soft_17) * ~((HARD == 22) & pushes_on_22)
        if self.partner:
            orders[row_of(*showing, self.partner)] = 0
        rows = np.flatnonzero(orders)
        counts = COUNTS[rows] - COUNTS[row_of(*showing)]
        small, its_small = distinct(with_size(counts[:, :_SMALL], counts))
        large, its_large = distinct(counts[:, _SMALL:])
        self._small, self._large = Draws(small), Draws(large, sized=False)
        self._orders = np.zeros((len(large), len(small), len(ENDS)))
        self._orders[its_large, its_small, TOTAL[rows] - ENDS[0]] = orders[rows]

    def ends(self, shoes: Ints) -> Reals:
        """Return, for each shoe, the chance of each of ENDS."""
        small, its_small = distinct(with_size(shoes[:, :_SMALL], shoes))
        large, its_large = distinct(shoes[:, _SMALL:])
        of_small = self._small.products(small)
        of_large = np.tensordot(self._large.products(large), self._orders, 1)
        order = np.argsort(its_large.astype(np.uint16), kind="stable")  # quick for short numbers
        bounds, its_small = [0, *np.bincount(its_large).cumsum().tolist()], its_small[order]
        ends = np.empty((len(shoes), len(ENDS)))
        ends[order] = np.concatenate(
            [
                of_small.take(its_small[a:b], 0) @ own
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


def _orders(start: int, hits_soft_17: bool) -> Reals:
    """Return in how many orders the dealer can go from one row to each, and finish there."""
    orders, draws = np.zeros(len(COUNTS)), 17 + hits_soft_17 * (TOTAL > HARD) > TOTAL
    orders[start] = 1
    for first, end in pairwise(FIRST_ROWS):
        rows = first + np.flatnonzero(draws[first:end] * orders[first:end])
        np.add.at(orders, AFTER[rows].ravel(), orders[rows].repeat(10))
    return np.where(draws, 0, orders)
