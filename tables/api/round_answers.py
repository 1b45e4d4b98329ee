"""A round as the API gives it: only what anyone at the table could see."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

from tables.api import shapes
from tables.blackjack import story
from tables.blackjack.cards import FACE_DOWN, count
from tables.blackjack.felt import Hand
from tables.blackjack.money import format_amount
from tables.blackjack.notation import format_step
from tables.blackjack.settlement import Payout
from tables.blackjack.spots import MAIN
from tables.floor.dealt import Dealt
from tables.floor.setup import Chips


def round_answer(dealt: Dealt, chips: Chips) -> shapes.RoundAnswer:
    cards = dealt.round.felt.dealer_shows()
    total, soft = count(tuple(card for card in cards if card is not FACE_DOWN))
    return {
        "id": dealt.id,
        "status": dealt.status,
        "step": dealt.step,
        "dealer": {"cards": [str(card) for card in cards], "total": total, "soft": soft},
        "seats": [
            _seat(dealt, b.seat, b.amount, chips) for b in dealt.round.bets if b.spot == MAIN
        ],
        "change": _change(dealt, chips),
        "dropped": dealt.dropped,
    }


def felt_answer(dealt: Dealt) -> shapes.RoundAnswer:
    """For a reader who has no chips to pay with."""
    return round_answer(dealt, Chips((), dealt.round.rules.decimals))


def past_round_answer(dealt: Dealt, chips: Chips) -> shapes.PastRoundAnswer:
    entries: list[shapes.LineAnswer] = [
        {
            "position": line.position,
            "play": format_step(
                FACE_DOWN if line.is_hole and dealt.has_a_secret else line.entry, chips.decimals
            ),
            "seat": line.seat,
            "hand": line.hand,
            "hit": line.is_hit,
        }
        for line in story.lines(dealt.round)
    ]
    return {**round_answer(dealt, chips), "entries": entries}


def _seat(dealt: Dealt, seat: int, bet: int, chips: Chips) -> shapes.SeatAnswer:
    felt, decimals = dealt.round.felt, chips.decimals
    payouts = [payout for payout in dealt.payouts if payout.seat == seat]
    insured = {each.spot: each.amount for each in felt.insurance if each.seat == seat}
    placed = [(each.spot, each.amount) for each in dealt.round.bets if each.seat == seat]
    return {
        "seat": seat,
        "bet": format_amount(bet, decimals),
        "insurance": format_amount(insured[MAIN], decimals) if MAIN in insured else None,
        "other_bets": _others(placed, decimals),
        "other_insurance": _others(insured.items(), decimals),
        "hands": [_hand(hand, decimals) for hand in felt.hands_of(seat)],
        "payouts": [_payout(payout, payout in dealt.early, chips) for payout in payouts],
        "net": None if dealt.is_open else format_amount(sum(p.net for p in payouts), decimals),
    }


def _others(amounts: Iterable[tuple[str, int]], decimals: int) -> list[shapes.SpotAnswer]:
    return [{"spot": s, "amount": format_amount(a, decimals)} for s, a in amounts if s != MAIN]


def _payout(payout: Payout, early: bool, chips: Chips) -> shapes.PayoutAnswer:
    # A loss is made up of chips only where the dealer takes less than the whole stake.
    counted = payout.by_the_rules and payout.net != -payout.stake
    stacks = _stacks(abs(payout.net), chips) if counted else []
    return cast(
        shapes.PayoutAnswer, payout.as_data(chips.decimals) | {"early": early, "chips": stacks}
    )


def _stacks(amount: int, chips: Chips) -> list[shapes.ChipsAnswer]:
    stacks = chips.making(amount)
    return [{"value": format_amount(value, chips.decimals), "count": n} for value, n in stacks]


def _change(dealt: Dealt, chips: Chips) -> list[shapes.ChangeAnswer]:
    """What the last correction or ruling leaves the dealer to pay out or take back."""
    if dealt.paid_before is None or any(p.kind == "as-paid" for p in dealt.payouts):
        return []
    if dealt.round.entries[-1:] == dealt.round.mispays[-1:] != ():  # it says what was done
        return []
    owed: Counter[tuple[int, str]] = Counter()
    for sign, payouts in ((1, dealt.payouts), (-1, dealt.paid_before)):
        for payout in payouts:
            owed[payout.seat, payout.spot] += sign * payout.net
    return [
        {
            "seat": seat,
            "spot": spot,
            "net": format_amount(net, chips.decimals),
            "chips": _stacks(abs(net), chips),
        }
        for (seat, spot), net in sorted(owed.items())
        if net
    ]


def _hand(hand: Hand, decimals: int) -> shapes.HandAnswer:
    return {
        "cards": [str(card) for card in hand.cards],
        "total": hand.total,
        "soft": hand.soft,
        "stake": format_amount(hand.wagers[0].stake, decimals),
        "other_stakes": _others([(wager.spot, wager.stake) for wager in hand.wagers], decimals),
        "standing": hand.standing.value,
    }
