"""The count of cards seen since the shuffle, kept only to refuse one that cannot exist.

No payout depends on it, which is why a round replays without the rounds before it.
"""

from msgspec import Struct

from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import Ruling
from tables.blackjack.refusals import Refusal
from tables.blackjack.rules import Rules


class Shoe(Struct, gc=False):
    dealt: int = 0  # cards that have left the shoe, seen or not
    seen: dict[str, int] = {}  # by rank, and by rank and suit
    held: str | None = None  # the rank of an exposed card that was ruled to come next

    def copy(self) -> "Shoe":
        return Shoe(self.dealt, self.seen.copy(), self.held)

    def holds(self, card: Card, decks: int) -> bool:
        if card.suit and self.seen.get(card.rank + card.suit, 0) >= decks:
            return False
        return self.seen.get(card.rank, 0) < 4 * decks

    def objection(self, card: Card, rules: Rules, drawn: bool) -> Refusal | None:
        if card is FACE_DOWN:
            return None
        if card.rank in rules.removed_ranks:
            return not_in_the_decks()
        if drawn and self.held and card.rank != self.held:
            return Refusal("held-card", "The card that was held back comes next.")
        return None if self.holds(card, rules.decks) else _exhausted()

    def objection_to_suit(self, card: Card, decks: int) -> Refusal | None:
        return None if self.seen.get(str(card), 0) < decks else _exhausted()

    def draw(self, card: Card) -> None:
        self.dealt += 1
        self.held = None
        if card is not FACE_DOWN:
            self.see(card)

    def see(self, card: Card) -> None:
        """Count the face of a card that was drawn already."""
        self.seen[card.rank] = self.seen.get(card.rank, 0) + 1
        if card.suit:
            self.see_suit(card)

    def see_suit(self, card: Card) -> None:
        name = card.rank + card.suit
        self.seen[name] = self.seen.get(name, 0) + 1

    def set_aside(self, ruling: Ruling) -> None:
        """Burn a card, or hold it."""
        if ruling.name == "hold" and ruling.card:
            self.held = ruling.card.rank
        else:
            self.draw(ruling.card or FACE_DOWN)

    def following(self, before: "Shoe", after: "Shoe") -> "Shoe":
        """Return this shoe, changed as a round's own count changed from `before` to `after`."""
        if self is before:
            return after
        seen = {
            name: max(
                0, self.seen.get(name, 0) + after.seen.get(name, 0) - before.seen.get(name, 0)
            )
            for name in sorted(self.seen | after.seen)
        }
        held = self.held if after.held == before.held else after.held
        return Shoe(max(0, self.dealt + after.dealt - before.dealt), seen, held)

    def is_spent(self, rules: Rules) -> bool:
        share = rules.reshuffle_after
        return self.dealt * share.denominator >= rules.cards_in_shoe * share.numerator


def not_in_the_decks() -> Refusal:
    return Refusal("card-removed", "This table's decks have no card of that rank.")


def _exhausted() -> Refusal:
    return Refusal("card-exhausted", "The shoe cannot hold another card like that.")
