"""Following hands forwards, card by card, to find which ones play comes to."""

from typing import NamedTuple

import numpy as np

from tables.odds import legal
from tables.odds.hands import Flags, Ints, Reals
from tables.odds.holdings import Holdings
from tables.odds.legal import DOUBLES, HIT
from tables.odds.stakes import TOTALS


class Reached(NamedTuple):
    """The hands that play comes to, whether they stop there or go on."""

    stakings: Ints
    holdings: Ints
    weights: Reals  # with a column for each start


def follow(
    holdings: Holdings, options: legal.Table, taken: Flags, steps: Reals, starts: Reals
) -> Reached:
    """Follow hands forwards. `starts` has a row for each start, with weights on the holdings.

    `taken` says which of ACTIONS each holding takes, and each card multiplies by its `steps`.
    """
    size = len(holdings.rows)
    reached = np.zeros((len(starts), len(TOTALS) * size))
    reached[:, : holdings.live] = starts

    def spread(drawing: Ints, to: Ints) -> None:
        places, own = to.ravel(), steps.take(drawing, 0)
        for weights in reached:
            np.add.at(weights, places, (weights.take(drawing)[:, None] * own).ravel())

    for level in holdings.by_hard_total:
        if len(hits := level.start + (taken[level, HIT] & reached[:, level].any(0)).nonzero()[0]):
            spread(hits, holdings.after[hits])
    doubles = np.flatnonzero(taken[:, DOUBLES] & reached[:, : holdings.live].any(axis=0))
    stakings = options.doubles[holdings.rows[doubles]][:, holdings.values]
    spread(doubles, stakings * size + holdings.after[doubles])
    places = np.flatnonzero(reached.any(axis=0))
    return Reached(places // size, places % size, reached[:, places].T)
