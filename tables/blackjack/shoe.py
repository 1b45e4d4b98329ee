"""The count of cards seen since the shuffle, kept only to refuse one that cannot exist."""

from dataclasses import dataclass, field

from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.rules import Rules


@dataclass(slots=True)
class Shoe:
    dealt: int = 0  # cards that have left the shoe, seen or not
    seen: dict[str, int] = field(default_factory=dict)  # by rank, and by rank and suit

    def copy(self) -> "Shoe":
        return Shoe(self.dealt, self.seen.copy())

    def holds(self, card: Card, decks: int) -> bool:
        if card.suit and self.seen.get(card.rank + card.suit, 0) >= decks:
            return False
        return self.seen.get(card.rank, 0) < 4 * decks

    def draw(self, card: Card) -> None:
        self.dealt += 1
        if card is not FACE_DOWN:
            self.see(card)

    def see(self, card: Card) -> None:
        """Count the face of a card that was drawn already."""
        self.seen[card.rank] = self.seen.get(card.rank, 0) + 1
        if card.suit:
            name = card.rank + card.suit
            self.seen[name] = self.seen.get(name, 0) + 1

    def is_spent(self, rules: Rules) -> bool:
        share = rules.reshuffle_after
        return self.dealt * share.denominator >= 52 * rules.decks * share.numerator
