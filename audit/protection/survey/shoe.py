"""The rounds of one shoe, and how the shoe stood before each of them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from audit.protection.survey.rounds import Stake, SurveyedRound
from audit.protection.survey.subjects import Who
from tables.blackjack.cards import RANKS, Card
from tables.odds.hands import Ints, Reals

_NOBODY = Who()
_MOST_SALTED = 1.1  # of a full shoe. More cards than that came from several shoes.


class SurveyedShoe:
    """A card that nobody saw, burned or face down, counts as still in the shoe."""

    def __init__(self, rounds: Sequence[SurveyedRound]) -> None:
        first = rounds[0]
        self.rounds, self.table, self.game = rounds, first.table, first.game
        places = [10 * n + c.points - 1 for n, round in enumerate(rounds) for c in round.seen]
        overfull = "overfull" if len(places) > _MOST_SALTED * self.game.full.sum() else None
        self.uncounted = next(filter(None, (round.uncounted for round in rounds)), overfull)
        # For each round and each value of card.
        self.dealt: Ints = np.bincount(places, minlength=10 * len(rounds)).reshape(-1, 10)
        self.sizes: Reals = self.dealt.sum(1, dtype=float)
        self.gone: Ints = (self.dealt.cumsum(0) - self.dealt) * (self.uncounted is None)
        # What the players gained in each round, in first bets, against a full shoe.
        self.gains: Reals = self.game.gain(self.gone) if self.gone.any() else np.zeros(len(rounds))
        self.stakes: dict[Who, dict[int, Stake]] = defaultdict(dict)  # by the round's place
        self.side_bettors: dict[Who, None] = {}
        for place, round in enumerate(rounds):
            for who, stake in round.stakes.items():
                if stake.wagered and who != _NOBODY:
                    self.stakes[who][place] = stake
                if stake.side_bets and who != _NOBODY:
                    self.side_bettors[who] = None

    @cached_property
    def ranks(self) -> Ints:
        return by_rank([round.seen for round in self.rounds])

    def left_out(self) -> Counter[str]:
        """Return how many rounds could not be used in full, by the reason."""
        reasons = (self.uncounted if round.seen else "void" for round in self.rounds)
        return Counter(filter(None, reasons))


def by_rank(rounds: Sequence[Iterable[Card]]) -> Ints:
    """Return how many cards of each rank each round has."""
    places = [13 * n + RANKS.index(card.rank) for n, cards in enumerate(rounds) for card in cards]
    return np.bincount(places, minlength=13 * len(rounds)).reshape(-1, 13)
