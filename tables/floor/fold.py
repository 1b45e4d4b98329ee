"""What each kind of event does to a table's state."""

from collections.abc import Callable, Iterable

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.blackjack.entries import Ruling
from tables.blackjack.notation import parse_step
from tables.blackjack.shoe import Shoe
from tables.floor.acts import Act
from tables.floor.dealt import STEP_KINDS, UNPLAYABLE, Dealt
from tables.floor.setup import Setup
from tables.floor.state import Call, Stray, TableState
from tables.models.event import LEDGER_KINDS
from tables.trail.records import Link, Record, Unreadable


class Damaged(Exception):
    """A stream that cannot be folded. Only someone with the database's keys can cause it."""


def apply(state: TableState, record: Record) -> TableState:
    """The state after this event, but for its head. Raises Refusal if the rules forbid it."""
    return _EFFECTS[record.kind](state, record)


def fold(links: Iterable[Link], state: TableState | None = None) -> TableState | None:
    """Carry a state through stored events. With no state they must begin at 1 or at a carry."""
    try:
        for link in links:
            state = apply(state, link.record)._replace(head=link.head) if state else start(link)
    except UNPLAYABLE as error:
        raise Damaged(f"The trail cannot be replayed after {state and state.head.seq}") from error
    return state


def start(link: Link) -> TableState:
    record = link.record
    if record.kind == "carry":
        return TableState.from_carry(record.stream, link.head, record.entry)
    setup = Setup.parse(record.entry)
    return TableState(record.stream, link.head, setup, setup.posted)


def _shoe(state: TableState, record: Record) -> TableState:
    return state._replace(
        shoe=Shoe(),
        posted=state.setup.posted,
        on_felt=False,
        carried=None,
        cut=False,
        burn_due=record.entry.get("burn", state.setup.burns),
    )


def _dealer(state: TableState, record: Record) -> TableState:
    dealer = record.entry["dealer"]
    is_new = dealer is not None and dealer != state.dealer
    return state._replace(dealer=dealer, burn_due=state.burn_due or (is_new and state.setup.burns))


def _round(state: TableState, record: Record) -> TableState:
    shoe = state.shoe
    if shoe and state.setup.continuous:
        shoe = Shoe(held=shoe.held)
    current = Dealt.begin(record, state.posted.rules, shoe)
    return state._replace(
        current=current, shoe=current.round.shoe, on_felt=True, rounds=state.rounds + 1, call=None
    )


def _step(state: TableState, record: Record) -> TableState:
    if state.current is None:
        raise Unreadable("it belongs to no round")
    current, shoe = state.current.after(record), state.shoe
    if shoe and state.on_felt:
        shoe = shoe.following(state.current.round.shoe, current.round.shoe)
    if current.payouts != state.current.payouts:
        state = state._replace(
            hand_win=state.hand_win + current.hand_win - state.current.hand_win,
            adjustments=state.adjustments + current.adjustments - state.current.adjustments,
        )
    cut = state.cut and record.entry["play"] not in ("reshuffle", "shoe-changed")
    return state._replace(current=current, shoe=shoe, cut=cut, call=None)


def _set_aside(state: TableState, record: Record) -> TableState:
    """A card that is burned or held outside any round."""
    ruling = parse_step(record.entry["play"], state.setup.decimals)
    if state.shoe is None or not isinstance(ruling, Ruling):
        raise Unreadable("it has no shoe to come from")
    shoe = state.shoe.copy()
    shoe.set_aside(ruling)
    return state._replace(shoe=shoe, burn_due=state.burn_due and record.kind != "burn", call=None)


def _stray(state: TableState, record: Record) -> TableState:
    stray = Stray(record.seq, record.entry["play"], record.entry.get("raw"), record.entry["cause"])
    return state._replace(strays=(*state.strays, stray))


def _fate(state: TableState, record: Record) -> TableState:
    if record.entry["fate"] == "keep":
        return state._replace(strays=tuple(stray._replace(kept=True) for stray in state.strays))
    state = state._replace(strays=state.strays[1:], call=None)
    if record.entry["fate"] != "burn" or state.shoe is None:
        return state
    shoe = state.shoe.copy()
    shoe.draw(parse_card(record.entry["play"] or str(FACE_DOWN)))
    return state._replace(shoe=shoe)


def _gap(state: TableState, record: Record) -> TableState:
    suspended = None if record.entry.get("resumes") else state.suspended
    on_felt = state.open_round is not None
    shoe = state.shoe and Shoe()
    return state._replace(shoe=shoe, on_felt=on_felt, suspended=suspended, call=None)


def _call(state: TableState, record: Record) -> TableState:
    act = Act(record.entry["kind"], record.entry["entry"])
    return state._replace(call=Call(record.seq, act, record.reason))


def _answer(state: TableState, record: Record) -> TableState:
    if state.call is None:
        raise Unreadable("it answers no call")
    status = "approved" if record.entry["approved"] else "declined"
    reason = record.reason or state.call.reason
    return state._replace(
        call=state.call._replace(status=status, approver=record.by, reason=reason)
    )


_EFFECTS: dict[str, Callable[[TableState, Record], TableState]] = {
    # Paperwork has a fold of its own, in `ledger`.
    **dict.fromkeys(["refusal", *LEDGER_KINDS], lambda state, record: state),
    "setup": lambda state, record: state._replace(setup=Setup.parse(record.entry)),
    "shift-open": lambda state, record: state._replace(
        shift=record.entry["shift"],
        current=None,
        on_felt=False,
        rounds=0,
        hand_win=0,
        adjustments=0,
    ),
    "shift-close": lambda state, record: state._replace(shift=None, call=None),
    "suspend": lambda state, record: state._replace(suspended=record.time, call=None),
    "gap": _gap,
    "dealer": _dealer,
    "shoe": _shoe,
    "cut": lambda state, record: state._replace(cut=True),
    "burn": _set_aside,
    "hold": _set_aside,
    "carry": lambda state, record: state._replace(carried=record.seq),
    "round": _round,
    **dict.fromkeys(STEP_KINDS, _step),
    "stray": _stray,
    "fate": _fate,
    "call": _call,
    "answer": _answer,
}
