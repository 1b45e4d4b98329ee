"""Masking face-down cards. Everything that shows a table's events passes them through here."""

import re
from collections.abc import Iterable, Sequence
from typing import Protocol

from tables.floor import states
from tables.floor.state import Call, TableState
from tables.models import HOUSE_STREAM, Event
from tables.records.envelope import Data, Record, decode

_BETWEEN = ("shoe", "shift-open", "shift-close")
_CARD = re.compile(r"(^|=)[2-9TJQKA][shdc]?$")


class Stated(Protocol):
    """As much of an event as it takes to hide its cards."""

    @property
    def stream(self) -> str: ...
    @property
    def seq(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def subject(self) -> str | None: ...
    @property
    def step(self) -> int | None: ...
    @property
    def entry(self) -> Data: ...


def fit_to_show(records: Iterable[Record]) -> list[Record]:
    records = list(records)
    # With the salt, anyone could try all 52 cards against the hash.
    return [
        record._replace(entry=entry, salt="", request=None)
        for record, entry in zip(records, entries_fit_to_show(records), strict=True)
    ]


def entries_fit_to_show(events: Sequence[Stated]) -> list[Data]:
    # The events are read before the states. The other way round, a round that began in between
    # would not be known to be open.
    tables = {table: states.current(table) for table in {e.stream for e in events} - {HOUSE_STREAM}}
    return [_shown(event, tables.get(event.stream)) for event in events]


def call_fit_to_show(call: Call, state: TableState) -> Data:
    secret = state.strays or (state.current and state.current.has_a_secret)
    return _masked(call.act.entry) if secret else call.act.entry


def _masked(entry: Data) -> Data:
    """Return an entry without the face of any card that it names."""
    hidden = {name: value for name, value in entry.items() if name not in ("raw", "tag", "taps")}
    if entry.get("play"):
        hidden["play"] = _CARD.sub(r"\1??", entry["play"])
    if "entry" in entry:
        hidden["entry"] = _masked(entry["entry"])
    return hidden


def _shown(record: Stated, state: TableState | None) -> Data:
    if record.kind == "carry":
        entry = record.entry | {"shoe": None, "strays": None, "typed": []}
        entry.pop("tags", None)
        return entry
    return _masked(record.entry) if state and _may_hold_a_secret(record, state) else record.entry


def _may_hold_a_secret(record: Stated, state: TableState) -> bool:
    if record.kind == "stray":  # its face is shown by the event that says what became of it
        return True
    current = state.current
    if current is None or not current.has_a_secret:
        return bool(state.strays) and record.seq > state.strays[0].seq
    if record.kind == "card":
        is_hole = record.entry.get("face_down") or record.step == current.round.hole_mark
        return record.subject == current.id and bool(is_hole)
    # Any other card may be the hole card too: a reader can send it early, late or twice.
    return record.subject == current.id or record.kind == "gap"


def ended_at(state: TableState, after: int = 0) -> int:
    """Return the last seq that reveals nothing of a shoe in play, or `after` if that is later."""
    if state.setup.continuous and state.open_round:
        return max(after, int(state.open_round.id.rpartition("-")[2]) - 1)
    is_dealt = state.open_round or state.strays or (state.shoe and state.shoe.dealt)
    if state.setup.continuous or not (state.shift and is_dealt):
        return state.head.seq
    events = Event.objects.filter(stream=state.table, seq__range=(after + 1, state.head.seq))
    changed = None  # the close that a change of shift made, which ends no shoe
    for body in (
        events.filter(kind__in=_BETWEEN)
        .order_by("-seq")
        .values_list("body", flat=True)
        .iterator(20)
    ):
        record = decode(bytes(body))
        if record.kind == "shift-open":
            changed = record.seq - 1 if record.entry.get("follows") else None
        elif record.seq != changed:
            return record.seq
    return after
