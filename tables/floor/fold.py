"""Working a table's state out from its events. What each one does is its kind's `effect`."""

from collections.abc import Iterable

from tables.floor.kinds import Shorthand, TablePayload
from tables.floor.setup import Setup
from tables.floor.snapshots import StateCarried
from tables.floor.state import TableState
from tables.records.envelope import Head, Link, Record, Unreadable
from tables.records.rounds import UNPLAYABLE


class Damaged(Exception):
    """A stream that cannot be folded.

    One of its events was altered in the database or on its disk, or was written by a later
    release than this one. `pitbook verify` names the event and the cause.
    """


def apply(state: TableState, record: Record) -> TableState:
    """Return the state after an event, with its head unchanged. Raise Refusal if it is illegal."""
    payload = TablePayload.of(record)
    if isinstance(payload, Shorthand):
        raise Unreadable(f"its kind, {record.kind!r}, is never stored")
    return payload.effect(state, record)


def fold(links: Iterable[Link], state: TableState | None = None) -> TableState | None:
    """Return the state after stored events. With no state, they must begin at 1 or at a carry."""
    try:
        for link in links:
            if state:
                state = apply(state, link.record)._replace(head=link.head)
            else:
                state = start(link.record, link.hash)
    except UNPLAYABLE as error:
        raise Damaged(f"The trail cannot be replayed after {state and state.head.seq}") from error
    return state


def start(record: Record, digest: bytes) -> TableState:
    head = Head(record.seq, digest)
    if record.kind == StateCarried.kind:
        return StateCarried.of(record).as_state(record.stream, head)
    setup = Setup.parse(record.entry)
    return TableState(record.stream, head, setup, setup.posted)
