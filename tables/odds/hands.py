"""Every set of cards that a player can come to hold, as the rows of one table."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]

POINTS = np.arange(1, 11)
BUST = 22  # stands for any total over 21
_PLACES = 32 ** np.arange(10)  # a set's code has five bits for each kind of card


def _codes_by_hard_total() -> list[Ints]:
    """Return the codes of all sets of cards by their hard total, and last the bust ones."""
    levels = [np.zeros(1, np.int64)]
    for total in range(1, BUST):
        ways = [levels[total - points] + _PLACES[points - 1] for points in POINTS[:total]]
        levels.append(ascending(np.concatenate(ways)))
    over = [levels[total][:, None] + _PLACES[21 - total :] for total in range(12, BUST)]
    return [*levels, ascending(np.concatenate([each.ravel() for each in over]))]


def ascending(codes: Ints) -> Ints:
    """Return the different codes in order. It is several times quicker than NumPy's own."""
    ordered = np.sort(codes, axis=None)
    return ordered[np.flatnonzero(np.diff(ordered, prepend=-1))]


_LEVELS = _codes_by_hard_total()
_CODES = np.concatenate(_LEVELS)
_ENDS = np.cumsum([len(level) for level in _LEVELS])
_SORTED = np.argsort(_CODES)

# The first row of each hard total, and last that of the bust ones.
FIRST_ROWS: Ints = np.append(0, _ENDS[:-1])
LIVE = int(_ENDS[-2])  # the rows before this one are not bust. Row 0 has no cards.
COUNTS: Ints = _CODES[:, None] // _PLACES % 32
HARD: Ints = COUNTS @ POINTS
SIZE: Ints = COUNTS.sum(axis=1)
TOTAL: Ints = np.minimum(HARD + 10 * ((COUNTS[:, 0] > 0) & (HARD <= 11)), BUST)
# For each live row and each card, the row that it leads to.
AFTER: Ints = _SORTED[np.searchsorted(_CODES[_SORTED], _CODES[:LIVE, None] + _PLACES)]


def row_of(*points: int) -> int:
    row = 0
    for each in points:
        row = int(AFTER[row, each - 1])
    return row


def points_in(row: int) -> tuple[int, ...]:
    """Return the points of a row's cards, the highest first."""
    return tuple(POINTS.repeat(COUNTS[row])[::-1].tolist())
