"""The one place where events are made fit to show: no face-down card gets past it."""

import re
from collections.abc import Iterable

from tables.floor import states
from tables.floor.state import Call, TableState
from tables.models import HOUSE_STREAM
from tables.records.envelope import Data, Record

_CARD = re.compile(r"(^|=)[2-9TJQKA][shdc]?$")


def fit_to_show(records: Iterable[Record]) -> list[Record]:
    # Read the events before the states. The other way round, a round that began in between
    # would not be known to be open.
    records = list(records)
    tables = {
        table: states.current(table) for table in {r.stream for r in records} - {HOUSE_STREAM}
    }
    return [_shown(record, tables.get(record.stream)) for record in records]


def call_fit_to_show(call: Call, state: TableState) -> Data:
    secret = state.strays or (state.current and state.current.has_a_secret)
    return _masked(call.act.entry) if secret else call.act.entry


def _masked(entry: Data) -> Data:
    """An entry without the face of any card that it names."""
    hidden = {name: value for name, value in entry.items() if name not in ("raw", "taps")}
    if entry.get("play"):
        hidden["play"] = _CARD.sub(r"\1??", entry["play"])
    if "entry" in entry:
        hidden["entry"] = _masked(entry["entry"])
    return hidden


def _shown(record: Record, state: TableState | None) -> Record:
    entry = record.entry
    if record.kind == "carry":
        entry = entry | {"shoe": None, "strays": None, "typed": []}
    elif state and _may_hold_a_secret(record, state):
        entry = _masked(entry)
    # With the salt, anyone could try all 52 cards against the hash.
    return record._replace(entry=entry, salt="", request=None)


def _may_hold_a_secret(record: Record, state: TableState) -> bool:
    if record.kind == "stray":  # its face is shown by the event that says what became of it
        return True
    dealt = state.current
    if dealt is None or not dealt.has_a_secret:
        return bool(state.strays) and record.seq > state.strays[0].seq
    if record.kind == "card":
        is_hole = record.entry.get("face_down") or record.step == dealt.round.hole_mark
        return record.subject == dealt.id and bool(is_hole)
    # Any other card may be the hole card too: a reader can send it early, late or twice.
    return record.subject == dealt.id or record.kind == "gap"
