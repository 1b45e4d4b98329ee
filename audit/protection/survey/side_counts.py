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
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who
from tables.blackjack import claims
from tables.blackjack.cards import Card
from tables.blackjack.rules import Rules
from tables.blackjack.spots import Bet
from tables.odds import side_bets
from tables.odds.hands import Flags, Ints, Reals

# For each way to bet by a count: the true count to begin at, in times the one that breaks even; by
# how many points the player's own count may be off; and the share of bets that are only cover.
HABITS = [(1, 0.2, 0.01), (1.2, 0.5, 0.01), (0.7, 0.9, 0.1), (1.9, 0.6, 0.01)]
_AT, _BLUR, _COVER = np.array(HABITS).T
_WHIMS = 0.05  # the odds that a counter places a bet all through a shoe with no regard to its count
_RAISED = 1.4  # times the least bet
_LEAST_EFFECT = 1e-4  # under this, as with pairs, no count by rank says anything of a bet


class SideCount(NamedTuple):
    """A balanced count whose tags have a mean square of 1."""

    tags: dict[str, float]  # by rank
    step: float  # the players' gain, in stakes, for a point of the true count
    edge: float

    def of(self, cards: Iterable[Card]) -> float:
        return sum(self.tags.get(card.rank, 0) for card in cards)


class Placed(NamedTuple):
    """What one bettor put on one side bet. Each array has a place for each round of the shoe."""

    spot: str
    amounts: Ints
    kept: SideCount
    # Honest people go by how the bet's own cards fell, so those stay where they were in each order.
    staying: Reals  # their running count
    moving: Reals  # the count of each round's other cards
    advantages: Reals  # the players', in stakes

    def is_raised(self, places: Ints) -> Flags:
        """Return in which of these rounds the bet was more than its least, which may be nothing."""
        amounts = self.amounts[places]
        is_raised: Flags = amounts > _RAISED * amounts.min(initial=self.amounts.max())
        return is_raised

    def fits(self, orders: Orders, places: Ints) -> Reals:
        """Return the log chance of these rounds' bets in each order, for each of HABITS."""
        is_raised = self.is_raised(places)
        true = (self.staying[:, None] + orders.running(self.moving)) / orders.decks_left
        beyond = (true[places, :, None] - _AT * self.kept.edge / self.kept.step) / _BLUR
        by_count = (1 + np.tanh(np.where(is_raised, 0.5, -0.5)[:, None, None] * beyond)) / 2
        counted = np.log((1 - _COVER) * by_count + _COVER / 2).sum(0)
        # Someone who counts for one bet may place another on a whim.
        whim = np.log(np.where(is_raised, is_raised.mean(), 1 - is_raised.mean())).sum()
        logs: Reals = np.logaddexp(counted, whim + log(_WHIMS))
        return logs


@lru_cache(maxsize=64)
def count_for(spot: str, rules: Rules, is_simple: bool) -> SideCount | None:
    """Return the count that the effects of removal give, or the nearest that people can keep."""
    effects = side_bets.effects_of_removal(rules.sides[spot], rules)
    gains = -np.array([*effects.values()]) * (rules.cards_in_shoe - 1) / 52
    if gains.std() < _LEAST_EFFECT:
        return None
    each = [tags / tags.std() for tags in (_simple_tags(gains) if is_simple else [gains])]
    tags = max(each, key=lambda tags: tags @ gains)
    by_rank, step = dict(zip(effects, tags.tolist(), strict=True)), float((tags * gains).mean())
    return SideCount(by_rank, step, float(side_bets.house_edge(rules.sides[spot], rules)))


def _simple_tags(gains: Reals) -> Iterator[Reals]:
    """Yield each count that adds one for the best few ranks, and takes one for as many others."""
    ranked = gains.argsort()
    for few in range(1, len(gains) // 2 + 1):
        tags = np.zeros(len(gains))
        tags[ranked[:few]], tags[ranked[-few:]] = -1, 1
        yield tags


def placed_by(who: Who, shoe: SurveyedShoe, is_simple: bool = False) -> list[Placed]:
    """Return each side bet that a bettor placed in a shoe, if a count says anything of it."""
    if who not in shoe.side_bettors:
        return []
    own = [stake.side_bets if (stake := round.stakes.get(who)) else {} for round in shoe.rounds]
    rules = {spot: r.felt.rules for r, bets in zip(shoe.rounds, own, strict=True) for spot in bets}
    placed = []
    for spot in sorted(rules):
        if count := count_for(spot, rules[spot], is_simple):
            counts = np.array([count.of(round.seen) for round in shoe.rounds])
            staying = np.array([count.of(_paid_on(who, spot, round)) for round in shoe.rounds])
            left = np.maximum(shoe.game.rules.cards_in_shoe - shoe.gone.sum(1), 13)
            advantages = count.step * (counts.cumsum() - counts) * 52 / left - count.edge
            amounts = np.array([bets.get(spot, 0) for bets in own])
            placed.append(
                Placed(
                    spot, amounts, count, staying.cumsum() - staying, counts - staying, advantages
                )
            )
    return placed


def _paid_on(who: Who, spot: str, round: SurveyedRound) -> Iterable[Card]:
    """Return the cards that decide a side bet for a bettor, whether it was placed or not."""
    seats = round.stakes[who].bets if who in round.stakes and spot in round.felt.rules.sides else ()
    each = filter(None, (claims.side_bet(round.felt, Bet(seat, 0, spot)) for seat in seats))
    return {
        id: card for own in each for id, card in zip(own.ids, own.shown.cards, strict=True)
    }.values()
