"""The trail's one writer."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache

from django.db import IntegrityError, connection, transaction

from tables.records.envelope import Head, Link
from tables.trail import prepared
from tables.trail.packing import packed
from tables.trail.reader import HAS_KEY

_HOUSE_LOCK = 0x50495442  # any number that nothing else in the database locks


@cache
def _insert(rows: int) -> bytes:
    row = "(%s, %s::bigint, %s, %s::bigint, %s, %s::timestamptz, %s, %s::bytea, %s::bytea)"
    sql = f"""
        INSERT INTO tables_event (stream, seq, kind, shift, subject, time, key, body, hash)
        SELECT * FROM (VALUES {", ".join([row] * rows)}) AS new
        WHERE %s = coalesce(
                (SELECT hash FROM tables_event WHERE stream = %s ORDER BY seq DESC LIMIT 1), %s)
          AND NOT EXISTS (SELECT FROM tables_event WHERE {HAS_KEY})
          AND (%s::text IS NULL OR EXISTS (
                SELECT FROM tables_device WHERE digest = %s AND NOT revoked))"""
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
    values: list[object] = []
    for link in links:
        values += columns(link)
    first, last = links[0].record, links[-1].record
    key = last.key and f"{last.stream} {last.key}"
    values += bytes.fromhex(first.prev), first.stream, Head().hash
    values += key, key, token, token
    try:
        # Two writers can both see the same head. The unique index then stops the second, and
        # the savepoint keeps that from spoiling a transaction around us.
        with transaction.atomic() if connection.in_atomic_block else nullcontext():
            return bool(prepared.change(_insert(len(links)), values))
    except IntegrityError:
        return False


def lock_house() -> None:
    """Line up all writes that span streams, until the transaction ends. Call it before any.

    A holder that falls silent, as on a host that has frozen, is cut off after five seconds.
    """
    prepared.run(
        "SELECT set_config('idle_in_transaction_session_timeout', '5s', true) "
        "FROM pg_advisory_xact_lock(%s)",
        [_HOUSE_LOCK],
    )
