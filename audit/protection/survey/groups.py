"""The groups of cards that a shoe may lack. They stand apart so that pages go without NumPy."""

from tables.blackjack.cards import DECK, SUITS, Card
from tables.blackjack.rules import Rules

# Tens and picture cards are one group, since many people write T for any of them.
GROUPS: dict[str, list[Card]] = {
    **{card.rank: [each for each in DECK if each.points == card.points] for card in DECK[:10]},
    "high": [card for card in DECK if card.points in (1, 10)],
    "small": [card for card in DECK if 2 <= card.points <= 6],
    **{suit: [card for card in DECK if card.suit == suit] for suit in SUITS},
}


def in_full_shoe(group: str, rules: Rules) -> int:
    return rules.decks * sum(card.rank in rules.ranks for card in GROUPS[group])
