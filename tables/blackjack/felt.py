"""What lies on the table during a round: hands, wagers and the dealer's cards."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tables.blackjack import ENGINE_VERSION
from tables.blackjack.cards import Card, count
from tables.blackjack.rules import Rules
from tables.blackjack.spots import Bet
from tables.frozen import Frozen


class Wager(Frozen, frozen=True, gc=False):
    """What one spot has riding on one hand."""

    spot: str
    bet: int
    double: int = 0
    even_money: bool = False
    free: int = 0  # how much of the bet and the double the house has staked

    @property
    def riding(self) -> int:
        """What a win is paid on."""
        return self.bet + self.double

    @property
    def stake(self) -> int:
        """What the player stands to lose."""
        return self.bet + self.double - self.free


class Standing(StrEnum):
    OPEN = "open"
    STOOD = "stood"
    BUST = "bust"
    NATURAL = "natural"
    SURRENDERED = "surrendered"
    RESCUED = "rescued"  # surrendered after its double
    BONUS = "bonus"
    VOID = "void"


IN_PLAY = (Standing.OPEN, Standing.STOOD)  # such a hand's result hangs on the dealer's


class Look(NamedTuple):
    """A hand as it once was. Its cards are given by number, since their suits may come later."""

    numbers: tuple[int, ...]
    total: int
    doubled: bool
    split: bool


class Hand(Frozen, frozen=True, gc=False):
    seat: int
    wagers: tuple[Wager, ...]  # the main bet first
    cards: tuple[Card, ...] = ()
    total: int = 0
    soft: bool = False
    standing: Standing = Standing.OPEN
    split: bool = False
    doubled_on: int = 0  # how many cards it held when it doubled
    numbers: tuple[int, ...] = ()  # each card's among its seat's, from 0, in the order they came
    matches: tuple[Look, ...] = ()  # each time that it may have met a bonus that plays on

    def holding(
        self, cards: tuple[Card, ...], rules: Rules, numbers: tuple[int, ...] = ()
    ) -> "Hand":
        """Return this hand with these cards, closed if they leave nothing to decide."""
        split, doubled_on = self.split, self.doubled_on
        is_eleven = split and _is_ten_ace(cards[:2], rules)
        total, soft = count(cards, doubled_on if rules.double_ace_as_one or is_eleven else 0)
        if total > 21:
            standing = Standing.BUST
        elif total == 21 and len(cards) == 2 and not split:
            standing = Standing.NATURAL
        elif total == 21:
            may_go_on = soft and not doubled_on and (rules.hit_soft_21 or is_eleven)
            standing = Standing.OPEN if may_go_on else Standing.STOOD
        elif 0 < doubled_on < len(cards) and not rules.rescue:
            standing = Standing.STOOD
        else:
            standing = Standing.OPEN
        return self._replace(
            cards=cards, total=total, soft=soft, standing=standing, numbers=numbers
        )

    @property
    def doubled(self) -> bool:
        return self.doubled_on > 0

    def look(self) -> Look:
        return Look(self.numbers, self.total, self.doubled, self.split)

    def doubles_as_11(self, rules: Rules) -> bool:
        return self.split and _is_ten_ace(self.cards, rules)

    def wager(self, spot: str) -> Wager | None:
        return next((wager for wager in self.wagers if wager.spot == spot), None)

    def changing(self, spot: str, new: Wager | None) -> "Hand":
        """Return this hand with one spot's wager replaced, or taken off."""
        wagers = (new if wager.spot == spot else wager for wager in self.wagers)
        return self._replace(wagers=tuple(filter(None, wagers)))

    @property
    def is_split_ace(self) -> bool:
        return self.split and self.cards[0].rank == "A"


def _is_ten_ace(cards: tuple[Card, ...], rules: Rules) -> bool:
    return rules.double_split_ten_ace and [card.points for card in cards] == [10, 1]


class Stage(StrEnum):
    """What the round is waiting for."""

    DEAL = "deal"
    INSURANCE = "insurance"
    PEEK = "peek"
    DECISION = "decision"
    DRAW = "draw"  # a card owed to a hand, after a hit, a double or a split
    SUIT = "suit"  # one that decides whether a bonus ends the hand in turn
    REVEAL = "reveal"  # the face of a hole card that was entered face down
    DEALER = "dealer"
    OVER = "over"


CHOOSING = (Stage.INSURANCE, Stage.DECISION)
A_HANDS_TURN = (Stage.DECISION, Stage.DRAW, Stage.SUIT)
TURNING = (Stage.PEEK, Stage.REVEAL)  # a card that is entered now has left the shoe already


class Felt(Struct, gc=False):
    rules: Rules
    hands: list[Hand]  # in playing order
    stage: Stage = Stage.DEAL
    turn: int = 0  # the hand that decides or draws
    insurance: tuple[Bet, ...] = ()
    dealer: tuple[Card, ...] = ()  # face up, the up card first
    hole: Card | None = None  # while it lies face down
    # None until the whole table can know. Nothing may be decided from `hole` before that,
    # or a payout or a prompt would give it away.
    dealer_blackjack: bool | None = None
    raised: str | None = None  # a double or split that has yet to get a card
    side_bets: tuple[Bet, ...] = ()
    is_ruled: bool = False  # a ruling has ended the round, whatever its cards say
    engine: int = ENGINE_VERSION

    def copy(self) -> "Felt":
        return replace(self, hands=self.hands.copy())

    @property
    def cards_before_players(self) -> int:
        """How many of the dealer's cards lie face up while the players decide."""
        is_early = self.rules.second_card_after_insurance
        return 2 if is_early and self.dealer and self.dealer[0].points == 1 else 1

    @property
    def wants_early_card(self) -> bool:
        return self.stage is Stage.DEALER and len(self.dealer) < self.cards_before_players

    def hands_of(self, seat: int | None) -> list[Hand]:
        return [hand for hand in self.hands if hand.seat == seat]

    def hand_number(self, index: int) -> int:
        """Return a hand's number among its seat's hands, from 1."""
        seat = self.hands[index].seat
        return sum(hand.seat == seat for hand in self.hands[: index + 1])

    def is_void(self, seat: int | None) -> bool:
        for hand in self.hands:
            if hand.seat == seat:  # a seat's hands are void together
                return hand.standing is Standing.VOID
        return False

    def cards_of(self, seat: int) -> tuple[Card, ...]:
        """Return a seat's cards in the order in which they came, whichever hand has them now."""
        hands = self.hands_of(seat)
        if len(hands) == 1:
            return hands[0].cards
        numbered = (each for h in hands for each in zip(h.numbers, h.cards, strict=True))
        return tuple(card for _, card in sorted(numbered))

    def cards(self) -> list[Card]:
        hole = [] if self.hole is None else [self.hole]
        return [*[card for hand in self.hands for card in hand.cards], *self.dealer, *hole]
