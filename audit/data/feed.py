"""The feed of events: each once, in one order for all who read it, and none from a live shoe."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max

from audit.models import Release
from tables.errors import Malformed, Refusal
from tables.floor import hiding, states
from tables.floor.failover import breaks
from tables.floor.fold import Damaged
from tables.models import HOUSE_STREAM
from tables.records.envelope import Link, salted_digest
from tables.trail import locks, prepared, reader
from tables.trail.locks import Lock

_ENDS = """SELECT stream, (SELECT max(last_seq) FROM audit_release r WHERE r.stream = s.stream)
    FROM unnest(%s::text[]) AS s (stream)"""


class Place(NamedTuple):
    """Just after one event."""

    history: str  # what tells this database's past from that of a copy that has gone its own way
    release: int
    seq: int


def page(after: Place | None, limit: int) -> tuple[list[Link], Place]:
    history = _history()
    place = after or Place(history, 0, 0)
    if place.history != history:
        raise Refusal(
            "cursor-lost",
            "The database has been restored or has failed over since that cursor was given, so "
            "events before it may be gone. Read the feed again from its beginning.",
        )
    own = Release.objects.filter(
        pk=place.release, first_seq__lte=place.seq, last_seq__gte=place.seq
    )
    if place[1:] != (0, 0) and not own.exists():
        raise Malformed("That is not a cursor that this route gave.")
    links, place = _after(place, limit)
    if len(links) < limit:
        _release()
        more, place = _after(place, limit - len(links))
        links += more
    return links, place


def _history() -> str:
    """Return a token that changes whenever the database is restored or fails over."""
    breaks.notice()
    last = breaks.every()[-1:] or [next(reader.links(HOUSE_STREAM, 1, 1)).record]
    return salted_digest(last[0].salt, b"feed")[:16]


def _after(place: Place, most: int) -> tuple[list[Link], Place]:
    """Return the released events that follow a place, and the place after the last of them."""
    links: list[Link] = []
    releases = Release.objects.filter(pk__gte=place.release).order_by("pk")[: most + 1]
    for id, stream, first, last in releases.values_list("pk", "stream", "first_seq", "last_seq"):
        first, room = place.seq + 1 if id == place.release else first, most - len(links)
        if own := list(islice(reader.links(stream, first, last, page=room), room)):
            links += own
            place = Place(place.history, id, own[-1].record.seq)
        if len(links) == most:
            break
    return links, place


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
