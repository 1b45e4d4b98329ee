"""What each kind of event does to a table's state."""

from collections.abc import Callable, Iterable

from tables.blackjack.refusals import Malformed, Refusal
from tables.blackjack.shoe import Shoe
from tables.floor.dealt import STEP_KINDS, Dealt
from tables.floor.setup import Setup
from tables.floor.state import TableState
from tables.trail.records import Link, Record, Unreadable

# What a stored event raises if it was tampered with, or written by a later release.
UNPLAYABLE = (Unreadable, Refusal, Malformed, LookupError, TypeError, ValueError, AttributeError)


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


def _round(state: TableState, record: Record) -> TableState:
    current = Dealt.begin(record, state.posted.rules, state.shoe)
    return state._replace(current=current, on_felt=True, rounds=state.rounds + 1)


def _step(state: TableState, record: Record) -> TableState:
    if state.current is None:
        raise Unreadable("it belongs to no round")
    current = state.current.after(record)
    hand_win = state.hand_win + current.hand_win - state.current.hand_win
    return state._replace(current=current, shoe=current.round.shoe, hand_win=hand_win)


_EFFECTS: dict[str, Callable[[TableState, Record], TableState]] = {
    "setup": lambda state, record: state._replace(setup=Setup.parse(record.entry)),
    "shift-open": lambda state, record: state._replace(
        shift=record.entry["shift"], current=None, rounds=0, hand_win=0
    ),
    "shift-close": lambda state, record: state._replace(shift=None),
    "dealer": lambda state, record: state._replace(dealer=record.entry["dealer"]),
    "shoe": lambda state, record: state._replace(
        shoe=Shoe(), posted=state.setup.posted, on_felt=False, carried=None
    ),
    "carry": lambda state, record: state._replace(carried=record.seq),
    "round": _round,
    **dict.fromkeys(STEP_KINDS, _step),
    "refusal": lambda state, record: state,
}
