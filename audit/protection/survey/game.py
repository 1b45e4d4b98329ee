"""What a survey needs to know of one rule set's odds. Each part is worked out once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from tables.blackjack.cards import Card
from tables.blackjack.rules import Rules
from tables.odds.calculator import Calculator, game_of
from tables.odds.hands import Ints, Reals
from tables.odds.legal import card_of

DECK: Ints = np.array([4] * 9 + [16])  # by points


class Game(Calculator):
    """A calculator for a full shoe that keeps its answers, since the same hands come again."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.full: Ints = rules.decks * DECK
        self._answers: dict[tuple[object, ...], dict[str, float]] = {}

    @cached_property
    def house_edge(self) -> float:
        return self.edge()

    @cached_property
    def effects(self) -> Reals:
        """Return the players' gain, in first bets, as one card of each value leaves a full shoe."""
        by_rank = self.effects_of_removal()
        gains = -np.array([by_rank[card_of(points).rank] for points in range(1, 11)])
        centred: Reals = gains - np.average(gains, weights=DECK)
        return centred

    def gain(self, gone: Ints) -> Reals:
        """Return, for each set of cards that have gone, the players' gain against a full shoe."""
        cards = self.full.sum()
        gains: Reals = gone @ self.effects * (cards - 1) / np.maximum(cards - gone.sum(-1), 13)
        return gains

    def values(
        self, hand: Sequence[Card], showing: Sequence[Card], *, split: bool = False
    ) -> dict[str, float]:
        first, *others = [card.points for card in hand]
        shown = [card.rank if self.rules.split_by == "rank" else card.points for card in showing]
        key = first, *sorted(others), hand[0].rank == hand[1].rank, split, *shown
        if key not in self._answers:
            self._answers[key] = super().values(hand, showing, split=split)
        return self._answers[key]


@lru_cache(maxsize=8)
def game_for(rules: Rules) -> Game:
    return _kept(game_of(rules))


_kept = lru_cache(maxsize=8)(Game)
