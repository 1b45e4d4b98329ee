"""What lies on the table during a round: hands, wagers and the dealer's cards."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tables.blackjack import ENGINE_VERSION
from tables.blackjack.cards import FACE_DOWN, Card, count
from tables.blackjack.rules import Rules
from tables.blackjack.spots import Bet


class Wager(NamedTuple):
    """What one spot has riding on one hand."""

    spot: str
    bet: int
    double: int = 0
    even_money: bool = False

    @property
    def stake(self) -> int:
        return self.bet + self.double


class Standing(StrEnum):
    OPEN = "open"
    STOOD = "stood"
    BUST = "bust"
    NATURAL = "natural"
    SURRENDERED = "surrendered"
    TRIPLE_SEVEN = "triple-seven"
    VOID = "void"


class Hand(NamedTuple):
    seat: int
    wagers: tuple[Wager, ...]  # the main bet first
    cards: tuple[Card, ...] = ()
    total: int = 0
    soft: bool = False
    standing: Standing = Standing.OPEN
    split: bool = False
    doubled: bool = False

    def holding(self, cards: tuple[Card, ...], rules: Rules) -> "Hand":
        """Return this hand with these cards, closed if they leave nothing to decide."""
        is_eleven = self.split and _is_ten_ace(cards[:2], rules)
        low_aces = 2 if self.doubled and (rules.double_ace_as_one or is_eleven) else 0
        total, soft = count(cards, low_aces)
        standing = Standing.OPEN
        if total > 21:
            standing = Standing.BUST
        elif total == 21:
            standing = Standing.STOOD if self.split else _unsplit_21(cards, rules)
            may_go_on = soft and not self.doubled and (rules.hit_soft_21 or is_eleven)
            standing = Standing.OPEN if may_go_on and standing is Standing.STOOD else standing
        elif self.doubled and len(cards) > 2:
            standing = Standing.STOOD
        return Hand(self.seat, self.wagers, cards, total, soft, standing, self.split, self.doubled)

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


def _unsplit_21(cards: tuple[Card, ...], rules: Rules) -> Standing:
    if len(cards) == 2:
        return Standing.NATURAL
    if rules.triple_seven_wins and all(card.rank == "7" for card in cards):
        return Standing.TRIPLE_SEVEN
    return Standing.STOOD


class Stage(StrEnum):
    """What the round is waiting for."""

    DEAL = "deal"
    INSURANCE = "insurance"
    PEEK = "peek"
    DECISION = "decision"
    DRAW = "draw"  # a card owed to a hand, after a hit, a double or a split
    REVEAL = "reveal"  # the face of a hole card that was entered face down
    DEALER = "dealer"
    OVER = "over"


CHOOSING = (Stage.INSURANCE, Stage.DECISION)
TURNING = (Stage.PEEK, Stage.REVEAL)  # a card that is entered now has left the shoe already


@dataclass(slots=True)
class Felt:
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
    # Once the deal is done: the first two cards of each seat that has a side bet.
    first_cards: tuple[tuple[int, tuple[Card, ...]], ...] = ()
    engine: int = ENGINE_VERSION

    def copy(self) -> "Felt":
        return Felt(
            self.rules,
            self.hands.copy(),
            self.stage,
            self.turn,
            self.insurance,
            self.dealer,
            self.hole,
            self.dealer_blackjack,
            self.raised,
            self.side_bets,
            self.first_cards,
            self.engine,
        )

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

    def cards_for(self, side_bet: Bet) -> tuple[Card, ...]:
        """Return the cards that decide a side bet, any up card first, once the deal is done."""
        own = dict(self.first_cards).get(side_bet.seat, ())
        return (self.dealer[0], *own) if own and side_bet.spot == "poker" else own

    def cards(self) -> list[Card]:
        hole = [] if self.hole is None else [self.hole]
        return [*(card for hand in self.hands for card in hand.cards), *self.dealer, *hole]

    def dealer_shows(self) -> tuple[Card, ...]:
        """Return the dealer's cards as anyone may see them, the up card first."""
        if self.hole is None:
            return self.dealer
        return (*self.dealer, self.hole if self.stage is Stage.OVER else FACE_DOWN)
