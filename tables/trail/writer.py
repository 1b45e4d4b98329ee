"""The trail's one writer."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from functools import cache
from typing import NamedTuple

from django.db import IntegrityError, connection, transaction

from tables.records.envelope import Head, Link
from tables.trail import locks, prepared
from tables.trail.locks import Lock
from tables.trail.packing import packed
from tables.trail.reader import HAS_KEY

_ROW = (
    "(%s, %s::int8, %s, %s::int8, %s, %s::timestamptz, %s, %s::bytea, %s::bytea, %s::bytea, %s, %s)"
)


class PendingAppend(NamedTuple):
    """The arguments of `append`."""

    links: Sequence[Link]
    token: str | None


@cache
def _insert(rows: int) -> bytes:
    sql = f"""
        INSERT INTO tables_event (stream, seq, kind, shift, subject, time, key, body, hash)
        SELECT stream, seq, kind, shift, subject, time, key, body, hash
        FROM (VALUES {", ".join([_ROW] * rows)})
            AS new (stream, seq, kind, shift, subject, time, key, body, hash, head, its_key, token)
        WHERE head = coalesce(
                (SELECT hash FROM tables_event WHERE stream = new.stream ORDER BY seq DESC LIMIT 1),
                '\\x{Head().hash.hex()}')
            AND (SELECT 1 FROM tables_event WHERE {HAS_KEY % (("its_key",) * 2)} LIMIT 1) IS NULL
            AND (token IS NULL OR (SELECT NOT revoked FROM tables_device WHERE digest = token))
        RETURNING stream"""
    return (sql % tuple(f"${n}" for n in range(1, sql.count("%s") + 1))).encode()


def columns(link: Link) -> tuple[object, ...]:
    r = link.record
    return r.stream, r.seq, r.kind, r.shift, r.subject, r.time, r.key, packed(link), link.hash


def append(links: Sequence[Link], token: str | None = None) -> bool:
    """Add consecutive events to one stream, all or none. Only the last may have a key.

    False means that the stream does not end where they begin, that it has the key already, or that
    no device has this token's digest now. The statement itself looks, so a caller may decide from
    a cache and learn here that it was stale.
    """
    return bool(append_each([PendingAppend(links, token)]))


def append_each(appends: Iterable[PendingAppend]) -> set[str]:
    """Append to several streams in one statement, and return those that were added to."""
    values: list[object] = []
    for links, token in appends:
        head, last = bytes.fromhex(links[0].record.prev), links[-1].record
        for link in links:
            values += *columns(link), head, last.key and f"{last.stream} {last.key}", token
    try:
        # Two writers can both see the same head. The unique index then stops the second, and
        # the savepoint keeps that from spoiling a transaction around us.
        with transaction.atomic() if connection.in_atomic_block else nullcontext():
            return set(prepared.change(_insert(len(values) // _ROW.count("%s")), values))
    except IntegrityError:
        return set()


def lock_house() -> None:
    """Take the house's lock until the transaction ends, before any write that spans streams.

    A holder that falls silent, as on a host that has frozen, is cut off after five seconds.
    """
    locks.take(Lock.HOUSE, idle_timeout="5s")
