"""Shoes, bets, cards and decisions."""

from collections.abc import Sequence

from tables.blackjack import ENGINE_VERSION
from tables.blackjack.cards import FACE_DOWN
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.blackjack.shoe import Shoe
from tables.blackjack.spots import BETTORS, Bet
from tables.floor.acts import Act, Origin
from tables.floor.dealt import parse_bets
from tables.floor.policy import needs
from tables.floor.state import TableState

# The most events that a cold start reads, give or take a round.
CARRY_EVERY = 500


def shoe(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.ready(state, but="no-shoe")
    needs.not_held(state)
    needs.between_rounds(state)
    return [act]


def round(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.ready(state)
    needs.not_held(state)
    needs.between_rounds(state)
    if state.burn_due:
        raise Refusal("burn-needed", "Burn a card first.")
    entry = dict(act.entry)
    bets = parse_bets(act.entry["bets"], state.setup.decimals)
    for bet in bets:
        at_the_table(state, bet)
        if refusal := outside_limits(state, bet, bets):
            if not origin.approver:
                raise refusal
            entry["outside_limits"] = True
    # A continuous shuffler has no next shoe for new rules to wait for.
    if state.setup.continuous and state.posted.data != state.setup.posted.data:
        shuffled = state._replace(posted=state.setup.posted, shoe=Shoe(), carried=None, cut=False)
        return [Act("shoe", {"burn": False}), *round(shuffled, act, origin)]
    pins = {"rules": state.posted.digest, "currency": state.setup.currency}
    first = Act(act.kind, entry | pins | {"engine": ENGINE_VERSION})
    # A carry comes with a round, not with the shoe: until then the last round is still shown,
    # and a reader that began at the carry would not know it.
    if state.carried is None or state.head.seq - state.carried >= CARRY_EVERY:
        return [Act("carry", state.as_carry()), first]
    return [first]


def at_the_table(state: TableState, bet: Bet) -> None:
    if bet.seat > state.setup.seats:
        raise Refusal("no-such-seat", "This table has {seats} seats.", seats=state.setup.seats)


def outside_limits(state: TableState, bet: Bet, bets: Sequence[Bet]) -> Refusal | None:
    rules, (seat, amount, spot) = state.posted.rules, bet
    low, high = state.setup.limits(spot, rules)
    values = {"seat": seat, "amount": rules.money(amount), "high": rules.money(high)}
    if spot in rules.spots and not low <= amount <= high:
        return Refusal(
            "outside-limits",
            "Seat {seat} bets {amount} ({spot}), but the limits are {low} to {high}.",
            spot=spot,
            low=rules.money(low),
            **values,
        )
    total = sum(each.amount for each in bets if each.seat == seat and each.spot in BETTORS)
    if spot in BETTORS and state.setup.data["max_is_for_seat"] and total > high:
        return Refusal(
            "outside-limits",
            "The bets on seat {seat} come to {amount}, but a seat's maximum is {high}.",
            **values | {"amount": rules.money(total)},
        )
    return None


def card(state: TableState, entry: dict[str, object]) -> Act:
    """What the next card out of the shoe is: a burn, the hole card, or one dealt face up."""
    needs.ready(state)
    if state.burn_due and not state.open_round:
        known = entry["play"] != str(FACE_DOWN)
        return Act("burn", entry | {"play": f"burn={entry['play']}" if known else "burn"})
    return Act("card", entry | {"face_down": True} if _open(state).wants_hole_card else entry)


def action(state: TableState, act: Act, origin: Origin) -> list[Act]:
    needs.ready(state)
    needs.not_held(state)
    felt = _open(state).felt
    in_turn = felt.hands[felt.turn].seat
    if act.entry.get("seat", in_turn) != in_turn:
        raise Refusal("wrong-seat", "It is not seat {seat}'s turn.", seat=act.entry["seat"])
    return [act]


def _open(state: TableState) -> Round:
    if state.open_round is None:
        raise Refusal("no-round", "No round is open. Place the bets first.")
    return state.open_round.round
