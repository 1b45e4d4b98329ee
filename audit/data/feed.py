"""The feed of events: each once, in one order for all who read it, and none from a live shoe."""

from contextlib import suppress
from itertools import islice, starmap
from typing import Annotated, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import Max

from audit.models import Release
from tables.errors import Malformed, Refusal
from tables.floor import hiding, states
from tables.floor.failover import breaks
from tables.floor.fold import Damaged
from tables.models import HOUSE_STREAM
from tables.records.envelope import Data, decode, salted_digest
from tables.trail import locks, prepared, reader
from tables.trail.locks import Lock

_ENDS = """SELECT stream, (SELECT max(last_seq) FROM audit_release r WHERE r.stream = s.stream)
    FROM unnest(%s::text[]) AS s (stream)"""
_FROM = """SELECT number, stream, first_seq, last_seq FROM audit_release
    WHERE number >= %s::bigint ORDER BY number LIMIT %s::bigint"""
# The last break, or else the house's first event.
_BEGINNING = f"""SELECT body FROM trail WHERE stream = '{HOUSE_STREAM}' AND seq = (
    SELECT coalesce(max(seq), 1) FROM tables_event
    WHERE stream = '{HOUSE_STREAM}' AND kind = '{breaks.BreakNoticed.kind}')"""


class Place(NamedTuple):
    """Just after one event."""

    history: str  # what tells this database's past from that of a copy that has gone its own way
    release: Annotated[int, msgspec.Meta(ge=0, le=2**62)]
    seq: int


class FedEvent(msgspec.Struct, kw_only=True, gc=False):
    """The fields of an event's body that the feed gives, and its hash."""

    stream: str
    seq: int
    kind: str
    time: str
    happened: str | None = None
    shift: int | None = None
    subject: str | None = None
    by: int | None = None
    approver: int | None = None
    device: int | None = None
    entry: Data
    step: int | None = None
    status: str | None = None
    paid: list[Data] | None = None
    taken_back: list[Data] | None = None
    hash: str = ""


_BODY = msgspec.json.Decoder(FedEvent)


def page(after: Place | None, limit: int) -> tuple[list[FedEvent], Place]:
    history = _history()
    place = after or Place(history, 0, 0)
    if place.history != history:
        raise Refusal(
            "cursor-lost",
            "The database has been restored or has failed over since that cursor was given, so "
            "events before it may be gone. Read the feed again from its beginning.",
        )
    events, place = _after(place, limit)
    if len(events) < limit:
        _release()
        more, place = _after(place, limit - len(events))
        events += more
    for event, entry in zip(events, hiding.entries_fit_to_show(events), strict=True):
        event.entry = entry
    return events, place


def _history() -> str:
    """Return a token that changes whenever the database is restored or fails over."""
    breaks.notice()
    [(body,)] = prepared.run(_BEGINNING, [])
    return salted_digest(decode(body).salt, b"feed")[:16]


def _after(place: Place, most: int) -> tuple[list[FedEvent], Place]:
    """Return the released events that follow a place, and the place after the last of them."""
    events: list[FedEvent] = []
    releases = prepared.run(_FROM, [place.release, most + 1])
    is_given = any(
        id == place.release and first <= place.seq <= last for id, _, first, last in releases[:1]
    )
    if not is_given and place[1:] != (0, 0):
        raise Malformed("That is not a cursor that this route gave.")
    for id, stream, first, last in releases:
        first, room = place.seq + 1 if id == place.release else first, most - len(events)
        found = reader.bodies(stream, first, last, room, reader.UNCHAINED_BODY)
        if own := [*starmap(_fed, islice(found, room))]:
            events += own
            place = Place(place.history, id, own[-1].seq)
        if len(events) == most:
            break
    return events, place


def _fed(seq: int, body: bytes, digest: bytes) -> FedEvent:
    try:
        event = _BODY.decode(body)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Damaged(f"Event {seq} cannot be read") from error
    event.hash = digest.hex()
    return event


@transaction.atomic
def _release() -> None:
    locks.take(Lock.FEED)
    heads, new = reader.heads(), list[Release]()
    number = Release.objects.aggregate(last=Max("pk", default=0))["last"]
    # The house's first, so that staff and tables come before what they did.
    for stream, last in sorted(
        prepared.run(_ENDS, [list(heads)]), key=lambda e: e[0] != HOUSE_STREAM
    ):
        done = end = last or 0
        if heads[stream].seq > done:
            with suppress(Damaged):  # one such table must not stop the others
                end = (
                    heads[stream].seq
                    if stream == HOUSE_STREAM
                    else hiding.ended_at(states.current(stream, heads[stream]), done)
                )
        if end > done:
            new.append(Release(number + len(new) + 1, stream, done + 1, end))
    Release.objects.bulk_create(new)
