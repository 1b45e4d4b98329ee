"""What a survey needs to know of one rule set's odds. Each part is worked out once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from tables.blackjack.cards import Card
from tables.blackjack.rules import Rules
from tables.odds import holdings, shoes
from tables.odds.calculator import UNSPLIT, Calculator, Mapper, State, game_of
from tables.odds.hands import Ints, Reals

_USUAL_ODDS = 3  # bonuses up to this leave a round's variance much as it is


class Game(Calculator):
    """A calculator for a full shoe that keeps its answers, since the same hands come again."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.full: Ints = np.array([*shoes.by_points(self.shoe).values()])
        self._effects: Reals | None = None
        self._answers: dict[tuple[object, ...], dict[str, float]] = {}

    @cached_property
    def house_edge(self) -> float:
        return self.edge()

    def effects(self, each: Mapper = map) -> Reals:
        """Return the players' gain, in first bets, as one card of each value leaves a full shoe."""
        if self._effects is None:
            by_rank, gains = self.effects_of_removal(each), np.zeros(len(self.full))
            for card, copies in (+self.shoe).items():
                gains[card.points - 1] -= by_rank[card.rank] * copies / self.full[card.points - 1]
            self._effects = gains - np.average(gains, weights=self.full)
        return self._effects

    @cached_property
    def jackpot_variance(self) -> float:
        """Return what bonuses at long odds add to the variance of a round, in squared bets."""
        if self.longest_odds <= _USUAL_ODDS:
            return 0
        each = ((ln.pays[0] / ln.pays[1], times) for ln, times in self.bonus_chances().items())
        return sum(times * odds**2 for odds, times in each if odds > _USUAL_ODDS)

    @cached_property
    def longest_odds(self) -> float:
        return max([1, *(line.pays[0] / line.pays[1] for line in self.rules.bonuses)])

    def gain(self, gone: Ints) -> Reals:
        """Return, for each set of cards that have gone, the players' gain against a full shoe."""
        cards = self.full.sum()
        gains: Reals = gone @ self.effects() * (cards - 1) / np.maximum(cards - gone.sum(-1), 13)
        return gains

    def values(
        self, hand: Sequence[Card], showing: Sequence[Card], state: State = UNSPLIT
    ) -> dict[str, float]:
        points, by_rank = [card.points for card in hand], self.rules.split_by == "rank"
        shown = [card.rank if by_rank else card.points for card in showing]
        is_pair, last = by_rank and hand[0].rank == hand[1].rank, state.doubled and points[-1]
        first = state.split and points[0]
        points.sort()
        key: tuple[object, ...] = *points, state, first, last, is_pair, *shown
        if self.rules.bonuses:  # which may tell suits and tens apart
            key += (*self.shares(holdings.of(self.rules, state.split)).ways(tuple(hand)),)
        if (known := self._answers.get(key)) is None:
            known = self._answers[key] = super().values(hand, showing, state)
        return known


@lru_cache(maxsize=8)
def game_for(rules: Rules) -> Game:
    return _kept(game_of(rules))


_kept = lru_cache(maxsize=8)(Game)
