"""Bringing the search tables up to date with the trail."""

import logging
import time
from collections.abc import Callable, Mapping
from datetime import datetime
from math import inf
from typing import Any, ClassVar

from django.db import transaction

from audit.core.jobs import batches
from audit.models import Cursor
from tables.records.envelope import Head, Record, Unreadable, decode
from tables.records.rounds import PLAY_KINDS, UNPLAYABLE
from tables.trail import locks, prepared, reader
from tables.trail.locks import Lock

logger = logging.getLogger(__name__)

BATCH = 5000

# Streams are read by their own seq, since ids are handed out in one order and committed in
# another.
_NEWS = f"""
    SELECT new.* FROM unnest(%s::text[]) AS code
    LEFT JOIN audit_cursor ON audit_cursor.stream = code,
    LATERAL (
        SELECT stream, seq, {reader.UNCHAINED_BODY} FROM tables_event e
        WHERE stream = code AND seq > coalesce(audit_cursor.seq, 0) ORDER BY seq LIMIT {BATCH}
    ) AS new
    LIMIT {BATCH}"""
_OLD_NEWS = """
    SELECT true FROM unnest(%s::text[], %s::bigint[]) AS heads (code, head)
    LEFT JOIN audit_cursor ON audit_cursor.stream = code,
    LATERAL (
        SELECT seq, time FROM tables_event
        WHERE stream = code AND seq > coalesce(audit_cursor.seq, 0) ORDER BY seq LIMIT 1
    ) AS next
    WHERE next.seq <= head AND time < %s::timestamptz LIMIT 1"""


class Index:
    """Fills a capability's search tables from one batch of events. Subclass it in `index.py`."""

    models: ClassVar[Any]
    is_first: ClassVar[bool] = False  # the others read its rows
    takes_play: ClassVar[bool] = False  # cards and decisions, which are nearly all events

    def __init__(self, records: list[Record]) -> None:
        self.records = records

    def take(self, record: Record) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Save the rows, once every event of the batch has been taken."""


def _indexes() -> list[type[Index]]:
    return sorted(Index.__subclasses__(), key=lambda kind: (not kind.is_first, kind.__module__))


def keep_up() -> None:
    """Catch up for a second at most, for a page that is about to show or has just written.

    Inside a transaction it waits for the commit, so that no table waits for it.
    """
    transaction.on_commit(lambda: catch_up(1))


def catch_up(seconds: float = inf, only: str | None = None) -> None:
    """Take in the new events now, for about this long at most, in turn with anyone else.

    Give `only` to take in one stream's and no other's.
    """
    deadline = time.monotonic() + seconds
    for streams in [[only]] if only else batches.of_streams():
        while (taken := _take_batch(streams)) in (None, BATCH):
            if time.monotonic() > deadline:
                return
            if taken is None:
                time.sleep(0.02)


def is_behind(heads: Mapping[str, Head], moment: datetime) -> bool:
    """Return whether an event up to these heads, from before a moment, has yet to be taken in."""
    return bool(prepared.run(_OLD_NEWS, [list(heads), [h.seq for h in heads.values()], moment]))


@transaction.atomic
def forget() -> None:
    """Empty the search tables. They fill again from the trail."""
    locks.take(Lock.INDEX)
    for model in (Cursor, *(model for kind in _indexes() for model in kind.models)):
        model.objects.all().delete()


@transaction.atomic
def _take_batch(streams: list[str]) -> int | None:
    """Return how many events it took, or None if someone else is taking them."""
    if not locks.try_to_take(Lock.INDEX):
        return None
    news = sorted(prepared.run(_NEWS, [streams]))
    records = []
    for stream, seq, body in news:
        try:
            records.append(decode(body))
        except Unreadable:
            _warn(stream, seq)
    others = [record for record in records if record.kind not in PLAY_KINDS]
    for index in (kind(records) for kind in _indexes() if records):
        _feed(index.take, records if index.takes_play else others)
        index.finish()
    ends = {stream: seq for stream, seq, _ in news}
    batches.insert(Cursor, [Cursor(stream=s, seq=seq) for s, seq in ends.items()], replace=True)
    return len(news)


def _feed(take: Callable[[Record], None], records: list[Record]) -> None:
    for record in records:
        try:
            take(record)
        except UNPLAYABLE:
            _warn(record.stream, record.seq)


def _warn(stream: str, seq: int) -> None:
    logger.error("%s event %s is left out of the search. Run `pitbook verify`.", stream, seq)
