"""A round: it takes entries one at a time, and either refuses one or carries it out whole."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from tables.blackjack import choices, settlement, turns
from tables.blackjack.cards import FACE_DOWN, Card, is_blackjack
from tables.blackjack.entries import Action, Entry
from tables.blackjack.felt import Bet, Felt, Hand, Stage, Wager
from tables.blackjack.refusals import Refusal
from tables.blackjack.rules import SEATS, Rules
from tables.blackjack.settlement import Payout
from tables.blackjack.shoe import Shoe

# In the order of the deal, a number is a hand's index; these two are the dealer's cards.
UP = -1
HOLE = -2

_DEALERS_CARDS = {"none": ([UP], []), "after-up": ([UP], [HOLE]), "before-up": ([HOLE], [UP])}
_HIT = Action("hit")


@dataclass(slots=True)
class Round:
    bets: tuple[Bet, ...]
    felt: Felt
    shoe: Shoe
    deal: tuple[int, ...]  # who is still owed a card of the deal
    entries: tuple[Entry, ...] = ()

    @classmethod
    def begin(cls, rules: Rules, bets: Iterable[Bet], shoe: Shoe | None = None) -> Self:
        placed = tuple(sorted(bets))
        _check_bets(placed, rules)
        hands = [Hand(bet.seat, (Wager(bet.spot, bet.amount),)) for bet in placed]
        first, second = _DEALERS_CARDS[rules.hole_card]
        deal = (*range(len(hands)), *first, *range(len(hands)), *second)
        return cls(placed, Felt(rules, hands), shoe.copy() if shoe else Shoe(), deal)

    def copy(self) -> "Round":
        return Round(self.bets, self.felt.copy(), self.shoe.copy(), self.deal, self.entries)

    @property
    def rules(self) -> Rules:
        return self.felt.rules

    @property
    def is_over(self) -> bool:
        return self.felt.stage is Stage.OVER

    @property
    def wants_hole_card(self) -> bool:
        return self.felt.stage is Stage.DEAL and self.deal[0] == HOLE

    def payouts(self) -> list[Payout]:
        """A line for each wager that is decided."""
        return settlement.decided(self.felt)

    def nets(self) -> dict[int, int]:
        """Each seat's result so far, from the player's side."""
        nets = {bet.seat: 0 for bet in self.bets}
        for payout in self.payouts():
            nets[payout.seat] += payout.net
        return nets

    def objection(self, entry: Entry) -> Refusal | None:
        """Why this entry would be refused, or None if it would be accepted."""
        if isinstance(entry, Action):
            return choices.objection(self.felt, entry)
        if misplaced := self.misplaced(entry):
            return misplaced
        if entry is not FACE_DOWN and not self.shoe.holds(entry, self.rules.decks):
            return Refusal("card-exhausted", "The shoe cannot hold another card like that.")
        return None

    def misplaced(self, card: Card) -> Refusal | None:
        """Why this card cannot come now, whatever the shoe holds."""
        felt = self.felt
        if felt.stage in (Stage.INSURANCE, Stage.OVER):
            return choices.out_of_turn(felt)
        if card is FACE_DOWN and not self.wants_hole_card:
            return Refusal("face-up-needed", "Only the hole card is dealt face down.")
        if felt.stage is Stage.DECISION:
            return choices.objection(felt, _HIT)
        if felt.stage is Stage.PEEK and not is_blackjack(felt.dealer[0], card):
            return Refusal("peek-needed", "Enter the hole card now only if it makes blackjack.")
        cleared = felt.stage is Stage.REVEAL and felt.dealer_blackjack is False
        if cleared and is_blackjack(felt.dealer[0], card):
            return Refusal(
                "contradicts-peek",
                "That makes blackjack, but the peek found none. Call a supervisor.",
            )
        return None

    def play(self, entry: Entry) -> None:
        if refusal := self.objection(entry):
            raise refusal
        self.entries += (entry,)
        if isinstance(entry, Action):
            turns.act(self.felt, entry)
        else:
            self._place(entry)

    def _place(self, card: Card) -> None:
        felt = self.felt
        if felt.stage in (Stage.PEEK, Stage.REVEAL):
            self.shoe.see(card)
        else:
            self.shoe.draw(card)
        if felt.stage is Stage.DEAL:
            self._deal(card)
        elif felt.stage in (Stage.DECISION, Stage.DRAW):
            turns.give(felt, felt.turn, card)
            turns.next_hand(felt)
        else:
            turns.dealer_takes(felt, card)

    def _deal(self, card: Card) -> None:
        place, self.deal = self.deal[0], self.deal[1:]
        if place == UP:
            self.felt.dealer = (card,)
        elif place == HOLE:
            self.felt.hole = card
        else:
            turns.give(self.felt, place, card)
        if not self.deal:
            turns.after_deal(self.felt)


def _check_bets(bets: tuple[Bet, ...], rules: Rules) -> None:
    if not bets:
        raise Refusal("no-bets", "A round needs at least one bet.")
    taken = set()
    for bet in bets:
        if not 1 <= bet.seat <= SEATS:
            raise Refusal("no-such-seat", "There is no seat {seat}.", seat=bet.seat)
        if (bet.seat, bet.spot) in taken:
            raise Refusal("seat-taken", "Seat {seat} has two bets.", seat=bet.seat)
        if refusal := choices.not_in_chips(bet.amount, rules):
            raise refusal
        taken.add((bet.seat, bet.spot))
