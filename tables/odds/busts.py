"""The chance that every hand of a split seat busts, which spares it a bet under one rule.

It is no sum over the hands, so they are followed one after another. A real shoe gives too many
sets of cards for that, so the likeliest stand for the rest. This is the calculator's one estimate.
"""

from collections import defaultdict

import numpy as np

from tables.odds.drawing import Draws, with_size
from tables.odds.hands import Ints, Reals

FOLLOWED = 300  # sets of cards, after each hand
_PLACES = 64 ** np.arange(10)


def chance_of_all(
    shoe: Ints, kind: int, drawn: Ints, orders: Reals, most: int, share: float
) -> float:
    """Return the chance that every hand of a split busts.

    `drawn` has each set of cards on which one hand busts, and `orders` the number of orders in
    which each can come. `share` is the part of the pair's kind that makes a pair again.
    """
    draws, total = Draws(with_size(drawn)), 0.0
    # By the seat's hands, and those of them that are still to be played.
    by_progress: dict[tuple[int, int], list[tuple[Ints, Reals]]] = defaultdict(list)
    by_progress[2, 2].append((np.zeros(1, np.int64), np.ones(1)))
    for hands in range(2, most + 1):
        resplits = share * (hands < most)
        for waiting in range(hands, 0, -1):
            if not (ways := by_progress[hands, waiting]):
                continue
            codes, chances = _likeliest(*(np.concatenate(each) for each in zip(*ways, strict=True)))
            left = np.maximum(shoe - codes[:, None] // _PLACES % 64, 0)
            busts = chances[:, None] * draws.products(with_size(left)) * (orders @ [1, -resplits])
            total += float(busts.sum()) * (waiting == 1)
            by_progress[hands, waiting - 1].append(
                ((codes[:, None] + drawn @ _PLACES).ravel(), busts.ravel())
            )
            pairs = chances * resplits * left[:, kind] / np.maximum(left.sum(axis=1), 1)
            by_progress[hands + 1, waiting + 1].append((codes + _PLACES[kind], pairs))
    return total


def _likeliest(codes: Ints, chances: Reals) -> tuple[Ints, Reals]:
    kept = _largest(chances, 20 * FOLLOWED)
    distinct, which = np.unique(codes[kept], return_inverse=True)
    summed = np.bincount(which, chances[kept]).astype(float)
    kept = _largest(summed, FOLLOWED)
    return distinct[kept], summed[kept] * chances.sum() / (summed[kept].sum() or 1)


def _largest(values: Reals, count: int) -> Ints:
    return (
        np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))
    )
