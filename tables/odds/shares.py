"""Which rank and suit a card turns out to have, once its points are known.

That depends only on the hand's own cards. The suits of other cards, and the ranks of other tens,
are not looked at, so they make no difference on average.
"""

from collections import Counter, defaultdict
from functools import cache, lru_cache

import numpy as np

from tables.blackjack.cards import SUITS, Card
from tables.odds import shoes
from tables.odds.hands import COUNTS, Reals
from tables.odds.holdings import TENS, WITHIN, Holdings

Ways = dict[int, float]  # the chance of each holding that some cards may be


class Shares:
    def __init__(self, holdings: Holdings, shoe: shoes.Ranks, copies: Counter[Card]) -> None:
        self.holdings, kinds, live = holdings, holdings.kinds, slice(holdings.live)
        pooled, ranks = shoes.by_points(shoe), [card._replace(suit="") for card in kinds]
        of_points = COUNTS[holdings.rows[live]][:, holdings.values]
        tens = np.array([[held.count(card.rank) for card in kinds] for held in TENS])
        of_rank = np.where(holdings.values == 9, tens[holdings.tens[live]], of_points)
        # For each live holding and each kind of card, its share of the cards with its points.
        self.table = _share(
            np.array([(shoe if holdings.tells_tens else pooled)[rank] for rank in ranks]) - of_rank,
            np.array([pooled[shoes.RANK_CARDS[value]] for value in holdings.values]) - of_points,
        ).clip(0)
        if holdings.tells_suits:
            there = [card for card in copies if shoe[card._replace(suit="")]]
            left = np.array([sum(copies[c] for c in there if self._is(c, k)) for k in kinds])
            # How the held cards divide among the suits that they are within changes nothing.
            parts = np.array(
                [[own.count(k.suit) / (len(own) or 1) for k in kinds] for own in WITHIN]
            )
            every = left.reshape(-1, len(SUITS)).sum(axis=1).repeat(len(SUITS))
            self.table *= _share(left - of_rank * parts[holdings.within[live]], every - of_rank)
        self.ways, self._kinds_of = lru_cache(maxsize=4096)(self._ways), cache(self._kinds)

    def _ways(self, cards: tuple[Card, ...], matched: bool = False) -> Ways:
        """Return what these cards may be, where a suit or a rank is empty. It may be nothing.

        A hand is `matched` if it had its bonus that plays on before it had these cards.
        """
        ways = {matched * (self.holdings.twins - 1): 1.0}
        for card in cards:
            before, ways = ways, defaultdict(float)
            for holding, chance in before.items():
                for kind in self._kinds_of(card):
                    if share := self.table.item(holding, kind):
                        ways[self.holdings.after.item(holding, kind)] += chance * share
        whole = sum(ways.values())
        return {holding: chance / whole for holding, chance in ways.items() if whole > 0}

    def _kinds(self, card: Card) -> list[int]:
        return [place for place, kind in enumerate(self.holdings.kinds) if self._is(card, kind)]

    def _is(self, card: Card, kind: Card) -> bool:
        """Return whether a card may be of this kind."""
        has_rank = not self.holdings.tells_tens or card.rank in ("", kind.rank)
        has_suit = not kind.suit or card.suit in ("", kind.suit)
        return card.points == kind.points and has_rank and has_suit


def any_of(points: int) -> Card:
    """Return a card of which only the points are known."""
    return Card("", "", points)


def _share(some: Reals, every: Reals) -> Reals:
    return np.where(every > 0, some / np.maximum(every, 1), 0)
