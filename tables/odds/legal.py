"""What a hand may do, and what it counts. The engine is asked, so that the two cannot differ."""

from functools import lru_cache
from typing import NamedTuple

from tables.blackjack import choices
from tables.blackjack.cards import DECK, Card
from tables.blackjack.felt import Felt, Hand, Stage, Standing, Wager
from tables.blackjack.rules import Rules
from tables.blackjack.spots import MAIN


class Options(NamedTuple):
    actions: tuple[str, ...]  # none for a hand that closes by itself
    standing: Standing
    keeps_ace_high: bool  # whether an ace in it may still count 11 once it has doubled


def card_of(points: int) -> Card:
    return DECK[points - 1]


@lru_cache(maxsize=4096)
def options(rules: Rules, points: tuple[int, ...], split: bool = False) -> Options:
    """Return what a hand may do. All tens count as one rank, and a split hand as one of two."""
    cards = tuple(map(card_of, points))
    hand = Hand(1, (Wager(MAIN, rules.smallest_chip),), split=split).holding(cards, rules)
    felt = Felt(rules, [hand] * (1 + split), Stage.DECISION)
    offered = choices.offered(felt) if hand.standing is Standing.OPEN else []
    doubled = hand._replace(doubled_on=len(cards)).holding(cards, rules)
    return Options(tuple(action.name for action in offered), hand.standing, doubled.soft)
