"""The count that suits a side bet, from its pay table, and how well someone's bets fit it.

There are two: the bet's effects of removal, and the nearest count of plus and minus one.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from audit.protection.survey.orders import Orders
from audit.protection.survey.rounds import SurveyedRound
from audit.protection.survey.shoe import SurveyedShoe, by_rank
from audit.protection.survey.subjects import Who
from tables.blackjack import claims
from tables.blackjack.cards import RANKS, Card
from tables.blackjack.rules import Rules
from tables.odds import side_bets
from tables.odds.hands import Flags, Ints, Reals

# For each way to bet by a count: the true count to begin at, in times the one that breaks even; by
# how many points the player's own count may be off; and the share of bets that are only cover.
HABITS = [(1, 0.2, 0.01), (1.2, 0.5, 0.01), (0.7, 0.9, 0.1), (1.9, 0.6, 0.01)]
_AT, _BLUR, _COVER = np.array(HABITS, np.float32).T[:, :, None, None]  # in singles, for speed
_WHIMS = 0.05  # the odds that a counter places a bet all through a shoe with no regard to its count
_RAISED = 1.4  # times the least bet
_LEAST_EFFECT = 1e-4  # under this, as with pairs, no count by rank says anything of a bet


class SideCount(NamedTuple):
    """A balanced count whose tags have a mean square of 1."""

    tags: dict[str, float]  # by rank
    step: float  # the players' gain, in stakes, for a point of the true count
    edge: float

    def of(self, cards: Ints) -> Reals:
        """Return the count of each row of cards, which are given as `by_rank` gives them."""
        counts: Reals = cards @ np.array([self.tags.get(rank, 0) for rank in RANKS])
        return counts


class Placed(NamedTuple):
    """What one bettor put on one side bet. Each array has a row for each round of the shoe."""

    spot: str
    amounts: Ints
    shoe: SurveyedShoe
    paid_on: Ints  # the cards that decide the bet, by rank
    kept: SideCount
    simplest: SideCount

    def kept_simply(self) -> "Placed":
        return self._replace(kept=self.simplest)

    @property
    def advantages(self) -> Reals:
        """The players', in stakes."""
        counts = self.kept.of(self.shoe.ranks)
        left = np.maximum(self.shoe.game.rules.cards_in_shoe - self.shoe.gone.sum(1), 13)
        true: Reals = (counts.cumsum() - counts) * 52 / left
        return self.kept.step * true - self.kept.edge

    def is_raised(self, places: Ints) -> Flags:
        """Return in which of these rounds the bet was more than its least, which may be nothing."""
        amounts = self.amounts[places]
        is_raised: Flags = amounts > _RAISED * amounts.min(initial=self.amounts.max())
        return is_raised

    def fits(self, orders: Orders, places: Ints) -> Reals:
        """Return the log chance of these rounds' bets in each order, for each of HABITS."""
        is_raised = self.is_raised(places)
        # Honest people go by how the bet's own cards fell, so those stay put in each order.
        staying, moving = self.kept.of(self.paid_on), self.kept.of(self.shoe.ranks - self.paid_on)
        true = ((staying.cumsum() - staying)[:, None] + orders.running(moving)) / orders.decks_left
        begins = (_AT * self.kept.edge / self.kept.step).astype(np.float32)
        ways = np.where(is_raised, 0.5, -0.5).astype(np.float32)[:, None]
        leaning = np.tanh((true[places].astype(np.float32) - begins) * (ways / _BLUR))
        counted = np.log(0.5 + (1 - _COVER) / 2 * leaning).sum(1, dtype=float).T
        # Someone who counts for one bet may place another on a whim.
        whim = np.log(np.where(is_raised, is_raised.mean(), 1 - is_raised.mean())).sum()
        logs: Reals = np.logaddexp(counted, whim + log(_WHIMS))
        return logs


@lru_cache(maxsize=64)
def counts_for(spot: str, rules: Rules) -> list[SideCount]:
    """Return the count that the effects of removal give, and the nearest that people can keep."""
    effects = side_bets.effects_of_removal(rules.sides[spot], rules)
    gains = -np.array([*effects.values()]) * (rules.cards_in_shoe - 1) / 52
    if gains.std() < _LEAST_EFFECT:
        return []
    simplest = max((tags / tags.std() for tags in _simple_tags(gains)), key=gains.dot)
    edge = float(side_bets.house_edge(rules.sides[spot], rules))
    return [
        SideCount(
            dict(zip(effects, tags.tolist(), strict=True)), float((tags * gains).mean()), edge
        )
        for tags in (gains / gains.std(), simplest)
    ]


def _simple_tags(gains: Reals) -> Iterator[Reals]:
    """Yield each count that adds one for the best few ranks, and takes one for as many others."""
    ranked = gains.argsort()
    for few in range(1, len(gains) // 2 + 1):
        tags = np.zeros(len(gains))
        tags[ranked[:few]], tags[ranked[-few:]] = -1, 1
        yield tags


def placed_by(who: Who, shoe: SurveyedShoe) -> list[Placed]:
    """Return each side bet that a bettor placed in a shoe, if a count says anything of it."""
    if who not in shoe.side_bettors:
        return []
    own = [stake.side_bets if (stake := round.stakes.get(who)) else {} for round in shoe.rounds]
    rules = {spot: r.felt.rules for r, bets in zip(shoe.rounds, own, strict=True) for spot in bets}
    placed = []
    for spot in sorted(rules):
        if counts := counts_for(spot, rules[spot]):
            amounts = np.array([bets.get(spot, 0) for bets in own])
            paid_on = by_rank([_paid_on(who, spot, round) for round in shoe.rounds])
            placed.append(Placed(spot, amounts, shoe, paid_on, *counts))
    return placed


def _paid_on(who: Who, spot: str, round: SurveyedRound) -> Iterable[Card]:
    """Return the cards that decide a side bet for a bettor, whether it was placed or not."""
    seats = round.stakes[who].bets if who in round.stakes and spot in round.felt.rules.sides else ()
    cards: dict[claims.CardId, Card] = {}
    for seat in seats:
        cards |= claims.cards_for(round.felt, seat, spot)
    return cards.values()
