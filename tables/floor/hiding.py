"""The one place where events are made fit to show: no face-down card gets past it."""

from collections.abc import Iterable

from tables.blackjack.cards import FACE_DOWN
from tables.floor import states
from tables.models import HOUSE_STREAM
from tables.trail.records import Record


def fit_to_show(records: Iterable[Record]) -> list[Record]:
    # Read the events before the states. The other way round, a round that began in between
    # would not be known to be open.
    records = list(records)
    tables = {record.stream for record in records if record.subject} - {HOUSE_STREAM}
    secret = {_round_with_a_secret(table) for table in tables} - {None}
    return [_shown(record, record.subject in secret) for record in records]


def _round_with_a_secret(table: str) -> str | None:
    dealt = states.current(table).open_round
    return dealt.id if dealt and len(dealt.round.felt.dealer) < 2 else None


def _shown(record: Record, secret: bool) -> Record:
    entry = record.entry
    # Any refused card may be the hole card: a reader can send it early, late or twice.
    if secret and (entry.get("face_down") or entry.get("attempt") == "card"):
        entry = entry | {"play": str(FACE_DOWN)}
    if record.kind == "carry":
        entry = entry | {"shoe": None}
    # With the salt, anyone could try all 52 cards against the hash.
    return record._replace(entry=entry, salt="", request=None)
