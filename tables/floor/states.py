"""Each table's last known state in this process, and bringing it up to date.

A remembered state is never believed by itself: a read checks its hash against the stream, and so
does the writer's INSERT. That is why it does no harm to remember one that is later rolled back.
"""

from contextlib import suppress

from tables.floor.fold import apply, fold
from tables.floor.state import BeganTooLate, TableState
from tables.models import HOUSE_STREAM, Event
from tables.records.envelope import Head
from tables.records.rounds import RecordedRound
from tables.trail import prepared, reader

# Further behind than this, it is quicker to begin again at the last carry.
_CATCH_UP = 1000
_WINDOW = 2000  # events to look back through for the last rounds

_known: dict[str, TableState] = {}


class NoSuchTable(Exception):
    pass


class ServerBehind(Exception):
    """The stream lacks an event that a device was told of."""


def must_have(state: TableState, seen: Head) -> None:
    """Raise ServerBehind unless the stream has the event that a device last saw."""
    if state.head.seq == seen.seq and state.head.hash.startswith(seen.hash):
        return
    found = prepared.run(
        "SELECT hash FROM tables_event WHERE stream = %s AND seq = %s::int8",
        [state.table, seen.seq],
    )
    if not (found and found[0][0].startswith(seen.hash)):
        raise ServerBehind


def remember(state: TableState) -> None:
    _known[state.table] = state


def last_known(table: str) -> TableState:
    return _known.get(table) or current(table)


def current(table: str, head: Head | None = None) -> TableState:
    head = head or reader.head(table)
    if head == Head():
        raise NoSuchTable(table)
    state = _caught_up(_known.get(table), head) or at(table, head.seq)
    remember(state)
    return state


def every() -> list[TableState]:
    heads = reader.heads()
    return [current(table, head) for table, head in heads.items() if table != HOUSE_STREAM]


def at(table: str, seq: int) -> TableState:
    """Return the table's state just after event `seq`, from the trail alone."""
    first = reader.last_carry(table, seq)
    while True:
        # A carry says nothing of the round before it, so if that may yet be corrected, or was, the
        # fold has to begin at an earlier one.
        with suppress(BeganTooLate):
            state = fold(reader.links(table, first, seq))
            if state is None:
                raise NoSuchTable(table)
            if not state.began_midway or first == 1:
                return state
        first = reader.last_carry(table, first - 1)


def _caught_up(state: TableState | None, head: Head) -> TableState | None:
    if state is None or state.head == head:
        return state
    if not 0 < head.seq - state.head.seq <= _CATCH_UP:
        return None
    links = list(reader.links(state.table, state.head.seq + 1, head.seq))
    return fold(links, state) if links[0].record.prev == state.head.hash.hex() else None


def last_rounds(state: TableState, count: int) -> list[RecordedRound]:
    """Return the last few rounds of the shift, the newest first."""
    end = state.head.seq
    recent = Event.objects.filter(stream=state.table, seq__range=(end - _WINDOW, end))
    starts = recent.filter(kind="round", shift=state.shift).order_by("-seq")
    first = min(starts.values_list("seq", flat=True)[:count], default=None)
    if first is None:
        return []
    rounds, then = {}, at(state.table, first - 1)
    for link in reader.links(state.table, first, end):
        then = apply(then, link.record)
        if then.current:
            rounds[then.current.id] = then.current
        if then.previous and then.previous.id in rounds:
            rounds[then.previous.id] = then.previous
    return list(reversed(rounds.values()))
