"""A table's state as the API gives it. The types here are also its OpenAPI schema."""

from functools import lru_cache
from time import monotonic
from typing import Literal, TypedDict, cast

from tables.blackjack import choices
from tables.blackjack.cards import FACE_DOWN, count
from tables.blackjack.entries import Action
from tables.blackjack.felt import Felt, Hand
from tables.blackjack.money import format_amount
from tables.blackjack.prompts import Next, next_of
from tables.blackjack.refusals import Phrase
from tables.floor import policy
from tables.floor.dealt import Dealt
from tables.floor.state import TableState
from tables.models import Staff


class PayoutAnswer(TypedDict):
    seat: int
    spot: str
    kind: Literal["main", "insurance", "even-money"]
    hand: int | None
    stake: str
    outcome: Literal["win", "lose", "push"]
    reason: str
    net: str
    exact: str


class HandAnswer(TypedDict):
    cards: list[str]
    total: int
    soft: bool
    stake: str
    standing: Literal["open", "stood", "bust", "natural", "surrendered", "triple-seven"]


class SeatAnswer(TypedDict):
    seat: int
    bet: str
    insurance: str | None
    hands: list[HandAnswer]
    payouts: list[PayoutAnswer]
    net: str | None


class DealerHandAnswer(TypedDict):
    cards: list[str]
    total: int
    soft: bool


class RoundAnswer(TypedDict):
    id: str
    status: str
    step: int
    dealer: DealerHandAnswer
    seats: list[SeatAnswer]


class OfferAnswer(TypedDict):
    seat: int | None
    action: str
    amount: str


class NextAnswer(TypedDict):
    expects: str
    seat: int | None
    hand: int | None
    actions: list[str]
    offers: list[OfferAnswer]
    ranks: list[str]
    face_down: bool
    shuffle: bool
    prompt: str


class ShiftAnswer(TypedDict):
    id: int


class StaffAnswer(TypedDict):
    id: int
    name: str


class LimitsAnswer(TypedDict):
    seats: int
    min_bet: str
    max_bet: str


class StateAnswer(TypedDict):
    table: str
    seq: int
    currency: str
    rules: str
    limits: LimitsAnswer
    shift: ShiftAnswer | None
    dealer: StaffAnswer | None
    round: RoundAnswer | None
    next: NextAnswer


def state_answer(state: TableState) -> StateAnswer:
    setup = state.setup
    return {
        "table": state.table,
        "seq": state.head.seq,
        "currency": setup.currency,
        "rules": state.posted.name,
        "limits": {
            "seats": setup.seats,
            "min_bet": setup.data["min_bet"],
            "max_bet": setup.data["max_bet"],
        },
        "shift": {"id": state.shift} if state.shift else None,
        "dealer": _staff(state.dealer, monotonic() // 60) if state.dealer else None,
        "round": round_answer(state.current) if state.current else None,
        "next": _next(state),
    }


@lru_cache(maxsize=4096)
def _staff(staff: int, minute: float) -> StaffAnswer:
    """Passing the minute makes a changed name show within one."""
    name = Staff.objects.filter(pk=staff).values_list("name", flat=True).first()
    return {"id": staff, "name": name or ""}


forget_names = _staff.cache_clear


def round_answer(dealt: Dealt) -> RoundAnswer:
    cards = dealt.round.felt.dealer_shows()
    total, soft = count(tuple(card for card in cards if card is not FACE_DOWN))
    return {
        "id": dealt.id,
        "status": dealt.status,
        "step": dealt.step,
        "dealer": {"cards": [str(card) for card in cards], "total": total, "soft": soft},
        "seats": [_seat(dealt, bet.seat, bet.amount) for bet in dealt.round.bets],
    }


def _seat(dealt: Dealt, seat: int, bet: int) -> SeatAnswer:
    felt = dealt.round.felt
    decimals = felt.rules.decimals
    payouts = [payout for payout in dealt.payouts if payout.seat == seat]
    insurance = sum(each.amount for each in felt.insurance if each.seat == seat)
    return {
        "seat": seat,
        "bet": format_amount(bet, decimals),
        "insurance": format_amount(insurance, decimals) if insurance else None,
        "hands": [_hand(hand, decimals) for hand in felt.hands_of(seat)],
        "payouts": [cast(PayoutAnswer, payout.as_data(decimals)) for payout in payouts],
        "net": None if dealt.is_open else format_amount(sum(p.net for p in payouts), decimals),
    }


def _hand(hand: Hand, decimals: int) -> HandAnswer:
    return {
        "cards": [str(card) for card in hand.cards],
        "total": hand.total,
        "soft": hand.soft,
        "stake": format_amount(sum(wager.stake for wager in hand.wagers), decimals),
        "standing": hand.standing.value,
    }


def _next(state: TableState) -> NextAnswer:
    offers = []
    if lack := policy.missing(state):
        step = Next(lack.code.removeprefix("no-"), lack.phrase)
    elif state.current and state.on_felt:
        step = next_of(state.current.round)
        felt = state.current.round.felt
        offers = [offer for action in step.actions if (offer := _offer(felt, action))]
    else:
        step = Next("bets", Phrase("Place the bets"))
    return {
        "expects": step.expects,
        "seat": step.seat,
        "hand": step.hand,
        "actions": list(dict.fromkeys(action.name for action in step.actions)),
        "offers": offers,
        "ranks": list(step.ranks),
        "face_down": step.face_down,
        "shuffle": state.shoe is not None and state.shoe.is_spent(state.posted.rules),
        "prompt": str(step.prompt),
    }


def _offer(felt: Felt, action: Action) -> OfferAnswer | None:
    """The full stake of an insurance or a double, or what even money pays."""
    if action.name not in ("insure", "even-money", "double"):
        return None
    hand = felt.hands_of(action.seat)[0] if action.seat else felt.hands[felt.turn]
    amount = hand.wagers[0].bet
    if action.name == "insure":
        amount = choices.full_insurance(amount, felt.rules)
    return {
        "seat": hand.seat,
        "action": action.name,
        "amount": format_amount(amount, felt.rules.decimals),
    }
