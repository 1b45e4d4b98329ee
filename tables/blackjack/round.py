"""A round: it takes entries one at a time, and either refuses one or carries it out whole."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack import ENGINE_VERSION, choices, rulings, settlement, suits, turns
from tables.blackjack.cards import FACE_DOWN, Card, is_blackjack
from tables.blackjack.entries import Action, Entry, Ruling
from tables.blackjack.felt import A_HANDS_TURN, TURNING, Felt, Hand, Stage, Standing, Wager
from tables.blackjack.refusals import Refusal
from tables.blackjack.rules import SEATS, Rules
from tables.blackjack.settlement import Payout
from tables.blackjack.shoe import Shoe
from tables.blackjack.spots import MAIN, RIDING, Bet, in_order

# In the order of the deal, a number is a hand's index; these two are the dealer's cards.
UP = -1
HOLE = -2

_DEALERS_CARDS = {"none": ([UP], []), "after-up": ([UP], [HOLE]), "before-up": ([HOLE], [UP])}
_HIT = Action("hit")
_TAKING_ANY_CARD = (Stage.DEAL, Stage.DRAW, Stage.DEALER)


class Round(Struct, gc=False):
    bets: tuple[Bet, ...]
    felt: Felt
    shoe: Shoe
    deal: tuple[int, ...]  # who is still owed a card of the deal
    first_shoe: Shoe  # as the round found it
    entries: tuple[Entry, ...] = ()  # as they stand after any corrections
    marks: tuple[int, ...] = ()  # the step that brought each of them
    steps: int = 0
    hole_mark: int | None = None
    closing: tuple[Payout, ...] | None = None  # the payouts, if a ruling ended the round
    mispays: tuple[Ruling, ...] = ()

    @classmethod
    def begin(
        cls,
        rules: Rules,
        bets: Iterable[Bet],
        shoe: Shoe | None = None,
        engine: int = ENGINE_VERSION,
    ) -> Self:
        placed = in_order(bets)
        _check_bets(placed, rules)
        hands = [
            Hand(seat, tuple([Wager(spot, amount) for _, amount, spot in own if spot in RIDING]))
            for seat, own in groupby(placed, key=attrgetter("seat"))
        ]
        side_bets = tuple([bet for bet in placed if bet.spot not in RIDING])
        felt = Felt(rules, hands, side_bets=side_bets, engine=engine)
        first, second = _DEALERS_CARDS[rules.hole_card]
        deal = (*range(len(hands)), *first, *range(len(hands)), *second)
        shoe = shoe or Shoe()
        return cls(placed, felt, shoe.copy(), deal, shoe)

    def afresh(self, bets: Iterable[Bet], shoe: Shoe | None = None) -> "Round":
        """Return a round with no entries yet, under this one's rules and engine version."""
        return Round.begin(self.rules, bets, shoe, self.felt.engine)

    def copy(self) -> "Round":
        return replace(self, felt=self.felt.copy(), shoe=self.shoe.copy())

    __copy__ = copy  # or playing on a shallow copy would change this round's felt

    @property
    def rules(self) -> Rules:
        return self.felt.rules

    @property
    def is_over(self) -> bool:
        return self.felt.stage is Stage.OVER and not suits.wanted(self.felt)

    @property
    def is_void(self) -> bool:
        return all(hand.standing is Standing.VOID for hand in self.felt.hands)

    @property
    def was_corrected(self) -> bool:
        return self.marks != tuple(range(1, self.steps + 1))

    @property
    def wants_hole_card(self) -> bool:
        return self.felt.stage is Stage.DEAL and self.deal[0] == HOLE

    def dealer_shows(self) -> tuple[Card, ...]:
        """Return the dealer's cards as anyone may see them, the up card first."""
        felt = self.felt
        if felt.hole is None:
            return felt.dealer
        return (*felt.dealer, felt.hole if self.is_over else FACE_DOWN)

    def payouts(self) -> list[Payout]:
        """Return a line for each wager that is decided."""
        due = settlement.decided(self.felt) if self.closing is None else list(self.closing)
        return due + rulings.mispay_lines(due, self.mispays) if self.mispays else due

    def nets(self) -> dict[int, int]:
        """Return each seat's result so far, from the player's side."""
        nets = {bet.seat: 0 for bet in self.bets}
        for payout in self.payouts():
            nets[payout.seat] += payout.net
        return nets

    def objection(self, entry: Entry) -> Refusal | None:
        """Return the refusal of this entry, or None if it would be accepted."""
        if isinstance(entry, Card):
            felt = self.felt
            drawn = felt.stage not in TURNING
            return self.misplaced(entry) or self.shoe.objection(entry, felt.rules, drawn)
        refusal = self.out_of_order(entry)
        if refusal is None and isinstance(entry, Action) and entry.card:
            return self.shoe.objection_to_suit(entry.card, self.rules.decks)
        return refusal

    def out_of_order(self, entry: Entry) -> Refusal | None:
        """Return the refusal of an entry that cannot come now, whatever the shoe holds."""
        if isinstance(entry, Card):
            return self.misplaced(entry)
        if isinstance(entry, Action):
            return choices.objection(self.felt, entry)
        if not isinstance(entry, Ruling):
            raise TypeError(
                f"{entry!r} is not an entry. Read text with `parse_entry`, "
                "and give a correction to `corrections.after`."
            )
        if entry.name == "accept-card" and entry.card:
            refusal = self.misplaced(entry.card)
            return None if refusal and refusal.code == "contradicts-peek" else refusal
        if entry.name == "missed" and (self.felt.stage is not Stage.DEAL or len(self.deal) < 2):
            return Refusal(
                "cannot-skip", "Only a card of the deal, with more to follow, is missed."
            )
        return rulings.objection(self.felt, entry, self.closing is not None)

    def misplaced(self, card: Card) -> Refusal | None:
        """Return the refusal of a card that cannot come now, whatever the shoe holds."""
        felt = self.felt
        if felt.stage in _TAKING_ANY_CARD and card is not FACE_DOWN:
            return None
        if felt.stage in (Stage.INSURANCE, Stage.SUIT, Stage.OVER):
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
        self.steps += 1
        self.carry_out(entry, self.steps)

    def carry_out(self, entry: Entry, mark: int) -> None:
        """Play an entry that is known to be in order."""
        self.entries += (entry,)
        self.marks += (mark,)
        if isinstance(entry, Card):
            self._place(entry)
        elif isinstance(entry, Action):
            turns.act(self.felt, entry)
            if entry.card:
                self.shoe.see_suit(entry.card)
        else:
            self._rule(entry)

    def _rule(self, ruling: Ruling) -> None:
        match ruling.name:
            case "burn" | "hold":
                self.shoe.set_aside(ruling)
            case "reshuffle" | "shoe-changed":
                self.shoe = Shoe()
                for card in self.felt.cards():
                    self.shoe.draw(card)
            case "accept-card" if ruling.card:
                self._place(ruling.card)
            case "missed":
                self.deal = (*self.deal[1:], self.deal[0])
            case "void-seat":
                self._void_seat(ruling.seat)
            case "mispay" | "mispay-put-right":
                self.mispays += (ruling,)
            case _:
                self.closing = rulings.close(self.felt, ruling)
                self.mispays = self.mispays if ruling.name == "void-payouts-stand" else ()

    def _void_seat(self, seat: int | None) -> None:
        felt = self.felt
        rulings.void_seat(felt, seat)
        self.mispays = tuple(mispay for mispay in self.mispays if mispay.seat != seat)
        if felt.stage is Stage.DEAL:
            self.deal = tuple(p for p in self.deal if p < 0 or felt.hands[p].seat != seat)
            if self.is_void:
                felt.stage = Stage.OVER
            elif not self.deal:
                turns.after_deal(felt)

    def _place(self, card: Card) -> None:
        felt = self.felt
        if felt.stage in TURNING:
            self.shoe.see(card)
        else:
            self.shoe.draw(card)
        if felt.stage is Stage.DEAL:
            self._deal(card)
        elif felt.stage in A_HANDS_TURN:
            turns.give(felt, felt.turn, card)
            turns.next_hand(felt)
        else:
            turns.dealer_takes(felt, card)

    def _deal(self, card: Card) -> None:
        place, self.deal = self.deal[0], self.deal[1:]
        if place == UP:
            self.felt.dealer = (card,)
        elif place == HOLE:
            self.felt.hole, self.hole_mark = card, self.marks[-1]
        else:
            turns.give(self.felt, place, card)
        if not self.deal:
            turns.after_deal(self.felt)


def _check_bets(bets: tuple[Bet, ...], rules: Rules) -> None:
    if not bets:
        raise Refusal("no-bets", "A round needs at least one bet.")
    taken = set()
    for bet in bets:
        if not isinstance(bet.amount, int):
            raise TypeError(f"A bet is a whole number of minor units, not {bet.amount!r}.")
        if not 1 <= bet.seat <= SEATS:
            raise Refusal("no-such-seat", "There is no seat {seat}.", seat=bet.seat)
        if (bet.seat, bet.spot) in taken:
            raise Refusal("seat-taken", "Seat {seat} has two bets.", seat=bet.seat)
        if bet.spot != MAIN and bet.spot not in rules.spots:
            raise Refusal(
                "not-offered", "Seat {seat} has a bet that is not offered.", seat=bet.seat
            )
        if bet.spot != MAIN and (bet.seat, MAIN) not in taken:
            raise Refusal("no-main-bet", "Seat {seat} needs a main bet first.", seat=bet.seat)
        if refusal := choices.not_in_chips(bet.amount, rules):
            raise refusal
        taken.add((bet.seat, bet.spot))
