"""A shoe that some cards have left, by rank and by suit."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement
from math import comb, prod

from tables.blackjack.cards import DECK, FACE_DOWN, RANKS, SUITS, Card, parse_card
from tables.blackjack.rules import Rules
from tables.errors import Malformed

RANK_CARDS = tuple(map(parse_card, RANKS))
_TEN, *_PICTURES = RANK_CARDS[9:]
Ranks = Counter[Card]  # of cards with no suit


def full(rules: Rules) -> Ranks:
    each = rules.decks * len(SUITS)
    return Ranks({card: each * (card.rank in rules.ranks) for card in RANK_CARDS})


def copies(rules: Rules, without: Iterable[Card]) -> Counter[Card]:
    """Return the copies of each suited card, less those that are known to have left."""
    left = Counter({card: rules.decks for card in DECK if card.rank in rules.ranks})
    for card in without:
        if card.suit and not left[card]:
            raise Malformed(f"The shoe has no {card} left.")
        left[card] -= bool(card.suit)
    return left


def by_points(shoe: Ranks) -> Ranks:
    """Return the shoe with T for every card of ten points."""
    tens = sum(shoe[card] for card in RANK_CARDS[9:])
    return Ranks({card: shoe[card] for card in RANK_CARDS[:9]} | {_TEN: tens})


def meant(shoe: Ranks, card: Card) -> Card:
    """Return the card itself, or a picture card for a T once the tens are gone."""
    return max(_PICTURES, key=shoe.__getitem__) if card == _TEN and not shoe[card] else card


def take(shoe: Ranks, card: Card) -> Card:
    """Take a card from the shoe, and return the card that was meant."""
    if card is FACE_DOWN:
        raise Malformed("A face-down card has no rank to count.")
    card = meant(shoe, card)
    if not shoe[rank := Card(card.rank, "", card.points)]:
        raise Malformed(f"The shoe has no {card.rank} left.")
    shoe[rank] -= 1
    return card


def less(shoe: Ranks, cards: Iterable[Card]) -> Ranks:
    left = shoe.copy()
    for card in cards:
        take(left, card)
    return left


def draws(shoe: Ranks, cards: int) -> Iterator[tuple[float, tuple[Card, ...]]]:
    """Yield each set of so many cards that the shoe can give, with its chance."""
    every = comb(shoe.total(), cards)
    for drawn in combinations_with_replacement(shoe, cards):
        if ways := prod(comb(shoe[card], drawn.count(card)) for card in set(drawn)):
            yield ways / every, drawn
