"""What a hand may do, and what it counts. The engine is asked, so that the two cannot differ."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tables.blackjack import choices
from tables.blackjack.cards import Card
from tables.blackjack.felt import Felt, Hand, Stage, Standing, Wager
from tables.blackjack.rules import Rules
from tables.blackjack.spots import MAIN
from tables.odds.drawing import distinct
from tables.odds.hands import COUNTS, HARD, LIVE, POINTS, SIZE, Flags, Ints, points_in
from tables.odds.shoes import RANK_CARDS
from tables.odds.stakes import DOUBLE, FREE_DOUBLE, LOW_DOUBLE

ACTIONS = ("stand", "hit", "double")  # those that a hand may have after its first decision
STAND, HIT, DOUBLES = range(len(ACTIONS))


class Options(NamedTuple):
    actions: tuple[str, ...]  # none for a hand that closes by itself
    double: int  # how it is staked once it has doubled
    splits_free: bool


class Table(NamedTuple):
    """The options of every row that is not bust."""

    allowed: Flags  # by row and each of ACTIONS. A hand that closes by itself may stand.
    doubles: Ints  # by row and the card that a double brings: how the hand is then staked


def card_of(points: int) -> Card:
    return RANK_CARDS[points - 1]


def options(
    rules: Rules, points: tuple[int, ...], split: bool = False, up: int = 10, doubled: bool = False
) -> Options:
    """Return what a hand may do. All tens count as one rank, and a split hand as one of two.

    A hand that has `doubled` got its last card for that.
    """
    return _asked(rules, points, split, 10 if rules.surrender_against == "any" else up, doubled)


@lru_cache(maxsize=8192)
def _asked(rules: Rules, points: tuple[int, ...], split: bool, up: int, doubled: bool) -> Options:
    cards, wagers = tuple(map(card_of, points)), (Wager(MAIN, rules.smallest_chip),)
    hand = Hand(1, wagers, split=split, doubled_on=doubled * (len(cards) - 1)).holding(cards, rules)
    felt = Felt(rules, [hand] * (1 + split), Stage.DECISION, dealer=(card_of(up),))
    offered = choices.offered(felt) if hand.standing is Standing.OPEN else []
    is_soft = hand._replace(doubled_on=len(cards)).holding(cards, rules).soft
    double = FREE_DOUBLE if choices.is_free(felt, "double") else DOUBLE if is_soft else LOW_DOUBLE
    return Options(tuple(each.name for each in offered), double, choices.is_free(felt, "split"))


@lru_cache(maxsize=16)
def table(rules: Rules, split: bool) -> Table:
    """Return every row's options, asking only of one among those that no rule tells apart."""
    longest = 3 if rules.double_cards == "any" else rules.double_cards + 1
    told = np.column_stack([np.minimum(SIZE, longest), HARD, COUNTS[:, 0] > 0])[:LIVE]
    classes, which = distinct(told)
    rows = np.zeros(len(classes), np.int64)
    np.maximum.at(rows, which, np.arange(LIVE))  # the last of each, since the first may be all aces
    closed = Options((), DOUBLE, False)
    each = [options(rules, points_in(r), split) if SIZE[r] > 1 else closed for r in rows.tolist()]
    allowed = np.array([[name in (own.actions or ACTIONS[:1]) for name in ACTIONS] for own in each])
    doubles = np.array([own.double for own in each])[:, None]
    # An ace that comes with the double may always count 11.
    doubles = np.where((doubles == LOW_DOUBLE) & (POINTS == 1), DOUBLE, doubles)
    return Table(allowed[which], doubles[which])
