"""The chance that a shoe gives certain cards in one given order, for many of each at once.

It is a product of falling factorials: one for each kind of card, over one for the cards in all.
"""

import numpy as np

from tables.odds.hands import Ints, Reals, ascending

_NEVER = -200.0  # stands for the logarithm of 0


def with_size(counts: Ints, of: Ints | None = None) -> Ints:
    counted = counts if of is None else of
    return np.column_stack([counts, counted @ np.ones(counted.shape[1], np.int64)])


class Draws:
    """Sets of cards, a row for each. If they are `sized`, the last column is their number.

    The product's logarithm is a sum with a term for each card. So one product of matrices gives
    every shoe with every set.
    """

    def __init__(self, counts: Ints, *, sized: bool = True) -> None:
        most = counts.max(axis=0, initial=0)
        self._column = np.repeat(np.arange(len(most)), most)
        self._before = np.arange(most.sum()) - np.repeat(most.cumsum() - most, most)
        divides = sized & (self._column == len(most) - 1)
        is_taken = counts.T[self._column] > self._before[:, None]
        self._terms = is_taken * np.where(divides, -1.0, 1.0)[:, None]
        self._of_none = np.where(divides, 0, _NEVER)

    def products(self, shoes: Ints) -> Reals:
        """Return the chances, with a row for each shoe and a column for each set."""
        left = shoes[:, self._column] - self._before
        logarithms: Reals = (
            np.where(left > 0, np.log(np.maximum(left, 1)), self._of_none) @ self._terms
        )
        return np.exp(logarithms, out=logarithms)


def distinct(rows: Ints) -> tuple[Ints, Ints]:
    """Return the different rows, and which of them each row is."""
    columns = np.ascontiguousarray(rows.T)
    least = columns.min(axis=1)
    spans = columns.max(axis=1) - least + 1
    places = np.cumprod(spans) // spans
    codes = places @ columns - places @ least
    different = ascending(codes)
    which = np.searchsorted(different, codes)
    first = np.empty(len(different), np.int64)
    first[which] = np.arange(len(codes))
    return rows[first], which
