"""A round as the API gives it: only what anyone at the table could see."""

from functools import lru_cache
from typing import cast

from tables.api import answer_types
from tables.blackjack import story
from tables.blackjack.cards import FACE_DOWN, count
from tables.blackjack.felt import Hand, Wager
from tables.blackjack.money import format_amount
from tables.blackjack.notation import format_step
from tables.blackjack.settlement import Payout
from tables.blackjack.spots import MAIN
from tables.floor.setup import Chips
from tables.records.differences import Difference, differences
from tables.records.rounds import RecordedRound


def round_answer(recorded: RecordedRound, chips: Chips) -> answer_types.RoundAnswer:
    cards = recorded.round.dealer_shows()
    total, soft = count(tuple(card for card in cards if card is not FACE_DOWN))
    return {
        "id": recorded.id,
        "status": recorded.status,
        "step": recorded.step,
        "dealer": {"cards": [str(card) for card in cards], "total": total, "soft": soft},
        "seats": _seats(recorded, chips),
        "change": _change(recorded, chips),
        "dropped": recorded.dropped,
    }


def felt_answer(recorded: RecordedRound) -> answer_types.RoundAnswer:
    """Return a round without the chips that pay it, for the back office's pages."""
    return round_answer(recorded, Chips((), recorded.round.rules.decimals))


def past_round_answer(recorded: RecordedRound, chips: Chips) -> answer_types.PastRoundAnswer:
    entries: list[answer_types.LineAnswer] = [
        {
            "position": line.position,
            "play": format_step(
                FACE_DOWN if line.is_hole and recorded.has_a_secret else line.entry, chips.decimals
            ),
            "seat": line.seat,
            "hand": line.hand,
            "hit": line.is_hit,
        }
        for line in story.lines(recorded.round)
    ]
    return {**round_answer(recorded, chips), "entries": entries}


def _seats(recorded: RecordedRound, chips: Chips) -> list[answer_types.SeatAnswer]:
    felt, decimals = recorded.round.felt, chips.decimals
    seats: dict[int, answer_types.SeatAnswer] = {}
    for seat, amount, spot in recorded.round.bets:  # a seat's main bet comes first
        if spot == MAIN:
            seats[seat] = _seat(seat, format_amount(amount, decimals))
        else:
            seats[seat]["other_bets"].append(_spot(spot, amount, decimals))
    for seat, amount, spot in felt.insurance:
        if spot == MAIN:
            seats[seat]["insurance"] = format_amount(amount, decimals)
        else:
            seats[seat]["other_insurance"].append(_spot(spot, amount, decimals))
    for hand in felt.hands:
        seats[hand.seat]["hands"].append(_hand(hand, decimals))
    for payout in recorded.payouts:
        seats[payout.seat]["payouts"].append(_payout(payout, payout in recorded.early, chips))
    if not recorded.is_open:
        for seat, answer in seats.items():
            net = sum(payout.net for payout in recorded.payouts if payout.seat == seat)
            answer["net"] = format_amount(net, decimals)
    return list(seats.values())


def _seat(seat: int, bet: str) -> answer_types.SeatAnswer:
    return {
        "seat": seat,
        "bet": bet,
        "insurance": None,
        "other_bets": [],
        "other_insurance": [],
        "hands": [],
        "payouts": [],
        "net": None,
    }


def _spot(spot: str, amount: int, decimals: int) -> answer_types.SpotAnswer:
    return {"spot": spot, "amount": format_amount(amount, decimals)}


@lru_cache(maxsize=4096)  # every later answer of its round repeats it
def _payout(payout: Payout, early: bool, chips: Chips) -> answer_types.PayoutAnswer:
    # A loss is made up of chips only where the dealer takes less than the whole stake.
    counted = payout.by_the_rules and payout.net != -payout.stake
    stacks = _stacks(abs(payout.net), chips) if counted else []
    return cast(
        answer_types.PayoutAnswer,
        payout.as_data(chips.decimals) | {"early": early, "chips": stacks},
    )


def _stacks(amount: int, chips: Chips) -> list[answer_types.ChipsAnswer]:
    stacks = chips.stacks_for(amount)
    return [{"value": format_amount(value, chips.decimals), "count": n} for value, n in stacks]


def _change(recorded: RecordedRound, chips: Chips) -> list[answer_types.ChangeAnswer]:
    return [
        {
            "seat": seat,
            "spot": spot,
            **_difference(latest, chips),
            "earlier": [_difference(each, chips) for each in earlier],
        }
        for (seat, spot), (latest, *earlier) in differences(recorded).items()
    ]


def _difference(difference: Difference, chips: Chips) -> answer_types.DifferenceAnswer:
    return {
        "before": format_amount(difference.before, chips.decimals),
        "net": format_amount(difference.net, chips.decimals),
        "chips": _stacks(abs(difference.net), chips),
    }


@lru_cache(maxsize=4096)  # an entry changes one hand, and the answer repeats the rest
def _hand(hand: Hand, decimals: int) -> answer_types.HandAnswer:
    main, *others = (_stake(wager, decimals) for wager in hand.wagers)
    answer: answer_types.HandAnswer = {
        "cards": [str(card) for card in hand.cards],
        "total": hand.total,
        "soft": hand.soft,
        "stake": main["amount"],
        "other_stakes": others,
        "standing": hand.standing.value,
    }
    if "free" in main:
        answer["free"] = main["free"]
    return answer


def _stake(wager: Wager, decimals: int) -> answer_types.StakeAnswer:
    """Return what a bettor has at risk on a hand, and what the house has staked for them."""
    answer = answer_types.StakeAnswer(spot=wager.spot, amount=format_amount(wager.stake, decimals))
    if wager.free:
        answer["free"] = format_amount(wager.free, decimals)
    return answer
