"""How often each line of a game's bonuses pays, and which lines never can."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np

from tables.blackjack.cards import Card, is_blackjack
from tables.blackjack.pay_tables import Line
from tables.blackjack.rules import Rules
from tables.odds import holdings, legal, shoes
from tables.odds.calculator import Calculator, game_of
from tables.odds.hands import COUNTS
from tables.odds.play import allowed_of
from tables.odds.reachable import follow
from tables.odds.shares import Shares
from tables.odds.stakes import SINGLE

Pairs = list[tuple[Card, ...]]


def chances(rules: Rules) -> dict[Line, float]:
    """Return how often a seat's round is paid by each line, under best play.

    A round in which two split hands are paid by a line counts twice.
    """
    return _chances(game_of(rules))


def never_paid(rules: Rules) -> list[Line]:
    """Return the lines that no hand can be paid by, however it is played."""
    return [line for line in rules.bonuses if line not in _ever_paid(game_of(rules))]


@lru_cache(maxsize=64)
def _chances(game: Rules) -> dict[Line, float]:
    return Calculator(game).bonus_chances()


@lru_cache(maxsize=64)
def _ever_paid(game: Rules) -> frozenset[Line]:
    whole, split = (
        Shares(holdings.of(game, each), shoes.full(game), shoes.copies(game, ()))
        for each in (False, True)
    )
    dealt = [two for two in product(whole.holdings.kinds, repeat=2) if whole.ways(two)]
    paid = set(_paid(game, whole, [two for two in dealt if not is_blackjack(*two)], None))
    firsts = {first for first, second in dealt if _may_split(game, whole, first, second)}
    for points in {card.points for card in firsts}:
        own = [two for two in dealt if two[0] in firsts and two[0].points == points]
        paid.update(_paid(game, split, own, points))
    return frozenset(paid)


def _may_split(game: Rules, shares: Shares, first: Card, second: Card) -> bool:
    [holding] = shares.ways((first, second))
    return (
        "split" in legal.options(game, (first.points, second.points)).actions
        and (game.split_by == "value" or first.rank == second.rank)
        and not shares.holdings.ending[SINGLE, holding]
    )


def _paid(game: Rules, shares: Shares, openings: Pairs, pair: int | None) -> Iterator[Line]:
    """Yield each line that some play of these two cards leads to. They may be of a split pair."""
    held, options = shares.holdings, legal.table(game, pair is not None)
    allowed, starts = allowed_of(held, options), np.zeros((1, held.live))
    for first, second in openings:
        [holding] = shares.ways((first, second))
        starts[0, holding] = 1
        actions = legal.options(game, (first.points, second.points), pair is not None).actions
        allowed[holding] &= [name in actions for name in legal.ACTIONS]
    shoe = [n - (card.points == pair) for card, n in shoes.by_points(shoes.full(game)).items()]
    is_left = (shoe > COUNTS[held.rows[: held.live]])[:, held.values]
    steps = np.sign(shares.table) * is_left
    stakings, reached, _ = follow(held, options, allowed, steps, starts)
    for place in np.flatnonzero(held.made(stakings, reached).any(axis=0)):
        yield held.lines[place]
