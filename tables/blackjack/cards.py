"""Cards, the ways that people spell them, and a hand's total."""

from tables.blackjack.refusals import Malformed
from tables.errors import quoted
from tables.frozen import Frozen

RANKS = "A23456789TJQK"
VALUES = RANKS[:10]
SUITS = "shdc"


class Card(Frozen, frozen=True, gc=False, order=True, cache_hash=True):
    rank: str
    suit: str  # empty where the table takes ranks only
    points: int  # an ace is 1 here; the hand decides when it is 11

    def __str__(self) -> str:
        return self.rank + self.suit


FACE_DOWN = Card("?", "?", 0)


def _spellings() -> dict[str, Card]:
    # Phones follow a suit symbol with U+FE0F to draw it as an emoji.
    suits = {"": [""]} | {
        suit: [suit, solid, hollow, solid + "\ufe0f"]
        for suit, solid, hollow in zip(SUITS, "♠♥♦♣", "♤♡♢♧", strict=True)
    }
    cards = {"??": FACE_DOWN}
    for place, rank in enumerate(RANKS, start=1):
        for suit, symbols in suits.items():
            card = Card(rank, suit, min(place, 10))
            for name in ("t", "10") if rank == "T" else (rank.lower(),):
                cards |= {name + symbol: card for symbol in symbols}
    return cards


SPELLINGS = _spellings()
DECK = tuple(SPELLINGS[rank.lower() + suit] for suit in SUITS for rank in RANKS)


def parse_card(text: str) -> Card:
    card = SPELLINGS.get(text.strip().lower())
    if card is None:
        raise Malformed(
            f"{quoted(text)} is not a card. Write a rank (A, 2-9, T, J, Q, K) "
            "and, if you like, a suit (s, h, d, c)."
        )
    return card


def value_of(card: Card) -> str:
    """Return a card's rank, or T for a picture card."""
    return VALUES[card.points - 1]


def is_blackjack(first: Card, second: Card) -> bool:
    return first.points + second.points == 11 and 1 in (first.points, second.points)


def count(cards: tuple[Card, ...], low_aces: int = 0) -> tuple[int, bool]:
    """Return the total, and whether it is soft. Aces among the first `low_aces` cards are 1."""
    total = 0
    for card in cards:
        total += card.points
    for card in cards[low_aces:] if total <= 11 else ():
        if card.points == 1:
            return total + 10, True
    return total, False
