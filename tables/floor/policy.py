"""The floor's own rules, around the game's: shifts, dealers, shoes and limits."""

from collections.abc import Callable

from tables import prepared
from tables.blackjack import ENGINE_VERSION
from tables.blackjack.felt import Bet
from tables.blackjack.refusals import Refusal
from tables.floor.acts import Act, Origin
from tables.floor.dealt import parse_bets
from tables.floor.state import TableState

# The most events that a cold start reads, give or take a round.
CARRY_EVERY = 500


def admit(state: TableState, act: Act, origin: Origin) -> list[Act]:
    """The events that an act becomes, or a Refusal."""
    if origin.at and origin.at != state.position:
        raise Refusal("stale", "The table has moved on since this was entered.")
    check = _CHECKS.get(act.kind)
    return check(state, act) if check else [act]


def missing(state: TableState) -> Refusal | None:
    """What the table lacks before it can deal."""
    if state.shift is None:
        return Refusal("no-shift", "A supervisor has to open the shift.")
    if state.dealer is None:
        return Refusal("no-dealer", "A dealer has to sign in.")
    if state.shoe is None:
        return Refusal("no-shoe", "Start a new shoe.")
    return None


def _between_rounds(state: TableState) -> None:
    if state.open_round:
        raise Refusal("round-open", "Finish round {round} first.", round=state.open_round.id)


def _open_shift(state: TableState, act: Act) -> list[Act]:
    if state.shift is not None:
        raise Refusal("shift-open", "Shift {shift} is already open.", shift=state.shift)
    [(shift,)] = prepared.run("SELECT nextval('tables_shift_id')", [])
    return [Act(act.kind, act.entry | {"shift": shift})]


def _close_shift(state: TableState, act: Act) -> list[Act]:
    if state.shift is None:
        raise Refusal("no-shift", "No shift is open.")
    _between_rounds(state)
    return [act]


def _shoe(state: TableState, act: Act) -> list[Act]:
    if (lack := missing(state)) and lack.code != "no-shoe":
        raise lack
    _between_rounds(state)
    return [act]


def _round(state: TableState, act: Act) -> list[Act]:
    if lack := missing(state):
        raise lack
    _between_rounds(state)
    for bet in parse_bets(act.entry["bets"], state.setup.decimals):
        _within_limits(state, bet)
    pins = {"rules": state.posted.digest, "currency": state.setup.currency}
    first = Act(act.kind, act.entry | pins | {"engine": ENGINE_VERSION})
    # A carry comes with a round, not with the shoe: until then the last round is still shown,
    # and a reader that began at the carry would not know it.
    if state.carried is None or state.head.seq - state.carried >= CARRY_EVERY:
        return [Act("carry", state.as_carry()), first]
    return [first]


def _within_limits(state: TableState, bet: Bet) -> None:
    setup, money = state.setup, state.posted.rules.money
    if bet.seat > setup.seats:
        raise Refusal("no-such-seat", "This table has {seats} seats.", seats=setup.seats)
    if not setup.min_bet <= bet.amount <= setup.max_bet:
        raise Refusal(
            "outside-limits",
            "Seat {seat} bets {amount}, but the limits are {low} to {high}.",
            seat=bet.seat,
            amount=money(bet.amount),
            low=money(setup.min_bet),
            high=money(setup.max_bet),
        )


def _play(state: TableState, act: Act) -> list[Act]:
    if lack := missing(state):
        raise lack
    if state.open_round is None:
        raise Refusal("no-round", "No round is open. Place the bets first.")
    round = state.open_round.round
    if act.kind == "card" and round.wants_hole_card:
        return [Act(act.kind, act.entry | {"face_down": True})]
    in_turn = round.felt.hands[round.felt.turn].seat
    if act.entry.get("seat", in_turn) != in_turn:
        raise Refusal("wrong-seat", "It is not seat {seat}'s turn.", seat=act.entry["seat"])
    return [act]


_CHECKS: dict[str, Callable[[TableState, Act], list[Act]]] = {
    "shift-open": _open_shift,
    "shift-close": _close_shift,
    "shoe": _shoe,
    "round": _round,
    "card": _play,
    "action": _play,
}
