"""Reading a stream, always by seq: ids are handed out in one order and committed in another."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain, starmap
from typing import Any

from django.db import connection, transaction

from tables.frozen import Frozen
from tables.models import Event
from tables.records.envelope import Head, Link, Record, decode
from tables.trail import prepared

PAGE = 1000
_END = 2**62
# For a stream and a key with a space between, given twice. It is put so that `event_key` serves it.
HAS_KEY = """key IS NOT NULL AND stream || ' ' || key = %s
    AND hashtextextended(stream || ' ' || key, 0) = hashtextextended(%s, 0)"""


# What the view `trail` gives as `body`, for a run of one stream's events. Only the first of them
# has to look up the hash before it.
BODY = """event_body(e, coalesce(
    lag(hash) OVER (ORDER BY seq),
    (SELECT hash FROM tables_event WHERE stream = e.stream AND seq = e.seq - 1)))"""
# The same with `prev` left empty. It is a sixth quicker, for readers that do not check the chain.
UNCHAINED_BODY = "event_body(e, '')"


class Row(Frozen, frozen=True, gc=False):
    """An event's columns as they are stored, before any of them is checked."""

    seq: int
    body: bytes
    hash: bytes
    stream: str
    kind: str
    shift: int | None
    subject: str | None
    time: datetime
    key: str | None


def head(stream: str) -> Head:
    found = prepared.run(
        "SELECT seq, hash FROM tables_event WHERE stream = %s ORDER BY seq DESC LIMIT 1", [stream]
    )
    return Head(*found[0]) if found else Head()


def ends(streams: Collection[str]) -> dict[str, tuple[Head, datetime]]:
    """Return the head of each of these streams that has events, and when it was written."""
    found = prepared.run(
        """
        SELECT wanted, seq, hash, time FROM string_to_table(%s, ' ') AS wanted, LATERAL (
            SELECT seq, hash, time FROM tables_event WHERE stream = wanted ORDER BY seq DESC LIMIT 1
        ) AS last""",
        [" ".join(streams)],
    )
    return {stream: (Head(seq, digest), time) for stream, seq, digest, time in found}


def rows(stream: str, first: int = -_END, last: int = _END, page: int = PAGE) -> Iterator[Row]:
    """Yield the events `first` to `last`, reading a page at a time."""
    columns = f"{BODY}, hash, stream, kind, shift, subject, time, key"
    return starmap(Row, chain.from_iterable(_pages(columns, stream, first, last, page)))


def bodies(
    stream: str, first: int = 1, last: int = _END, page: int = PAGE, body: str = BODY
) -> Iterator[tuple[int, bytes, bytes]]:
    """Yield each event's seq, body and hash. It is quicker than `rows`."""
    return chain.from_iterable(_pages(f"{body}, hash", stream, first, last, page))


def links(stream: str, first: int = 1, last: int = _END, page: int = PAGE) -> Iterator[Link]:
    return (Link(decode(body), body, hash) for _, body, hash in bodies(stream, first, last, page))


def _pages(
    columns: str, stream: str, first: int, last: int, page: int
) -> Iterator[list[tuple[Any, ...]]]:
    # A page is a range of seq and not a LIMIT, for which PostgreSQL may sort all the rest.
    while first <= last:
        end = min(last, first + page - 1)
        found = prepared.run(
            f"SELECT seq, {columns} FROM tables_event e "
            "WHERE stream = %s AND seq BETWEEN %s::bigint AND %s::bigint ORDER BY seq",
            [stream, first, end],
        )
        yield found
        if end == last:
            return
        first = found[-1][0] + 1 if found else first
        if len(found) < page:  # the stream's end, or a hole that `verify` has to see past
            [(first,)] = prepared.run(
                "SELECT min(seq) FROM tables_event WHERE stream = %s AND seq >= %s::bigint",
                [stream, first],
            )
            if first is None:
                return


def with_key(stream: str, key: str) -> Record | None:
    return _first(HAS_KEY, [f"{stream} {key}"] * 2)


def setup_at(stream: str, moment: datetime) -> Record | None:
    latest = "stream = %s AND kind = 'setup' AND time <= %s ORDER BY seq DESC LIMIT 1"
    return _first(latest, [stream, moment])


def _first(which: str, parameters: list[object]) -> Record | None:
    found = prepared.run(f"SELECT body FROM trail WHERE {which}", parameters)
    return decode(found[0][0]) if found else None


def about(stream: str, subject: str) -> list[Record]:
    """Return a stream's events about a subject. Only the house's stream has an index for it."""
    return list(Event.objects.filter(stream=stream, subject=subject).order_by("seq").records())


def last_carry(stream: str, up_to: int = _END) -> int:
    """Return the seq at which a fold has to begin to know the state at event `up_to`."""
    [(seq,)] = prepared.run(
        "SELECT max(seq) FROM tables_event "
        "WHERE stream = %s AND kind = 'carry' AND seq <= %s::bigint",
        [stream, up_to],
    )
    return seq or 1


def heads() -> dict[str, Head]:
    """Return the head of every stream that has events, with one index probe for each."""
    found = prepared.run(
        """
        WITH RECURSIVE ends AS (
            (SELECT stream, seq, hash FROM tables_event ORDER BY stream DESC, seq DESC LIMIT 1)
            UNION ALL
            SELECT earlier.* FROM ends, LATERAL (
                SELECT stream, seq, hash FROM tables_event WHERE stream < ends.stream
                ORDER BY stream DESC, seq DESC LIMIT 1
            ) AS earlier
        )
        SELECT stream, seq, hash FROM ends""",
        [],
    )
    return {stream: Head(seq, digest) for stream, seq, digest in sorted(found)}


@contextmanager
def one_snapshot() -> Iterator[None]:
    """Read from one snapshot of the database. Keep it short, since it holds up vacuuming."""
    with transaction.atomic(durable=True), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
