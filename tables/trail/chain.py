"""Checking hash chains: that each event is whole, follows the last, and matches its columns."""

import hashlib
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from more_itertools import chunked

from tables.records.envelope import Head, Record, Unreadable, decode, moment_of
from tables.trail.reader import Row

# Events. The processor's caches make it a tenth quicker to check some and then use them, than to do
# both to one event after another.
AT_ONCE = 100

_COLUMNS = ("stream", "seq", "kind", "shift", "subject", "key")
_copies = attrgetter(*_COLUMNS)


class Fault(NamedTuple):
    stream: str
    seq: int
    cause: str

    def __str__(self) -> str:
        return f"{self.stream} event {self.seq}: {self.cause}."


Checked = tuple[Row, Record | None, Fault | None]


def walk(rows: Iterable[Row], head: Head | Row) -> Iterator[Checked]:
    """Yield each row after `head`, with its record if that can be read, and any fault."""
    for batch in chunked(rows, AT_ONCE):
        yield from list(map(_checked, batch, [head, *batch]))
        head = batch[-1]


def _checked(row: Row, head: Head | Row) -> Checked:
    try:
        record = decode(row.body)
        cause = _wrong_with(row, record, head)
    except Unreadable as error:
        record, cause = None, str(error)
    if row.seq > head.seq + 1:
        return row, record, Fault(row.stream, head.seq + 1, "it is missing")
    return row, record, Fault(row.stream, row.seq, cause) if cause else None


def _wrong_with(row: Row, record: Record, head: Head | Row) -> str | None:
    if hashlib.sha256(row.body).digest() != row.hash:
        return "its body does not match its hash"
    if record.prev != head.hash.hex() or row.seq != head.seq + 1:
        return f"it does not follow event {head.seq}, so one of the two was rewritten"
    if _copies(row) != _copies(record):
        column = next(name for name in _COLUMNS if getattr(row, name) != getattr(record, name))
        return f"its {column} column differs from its body"
    if row.time != moment_of(record.time):
        return "its time column differs from its body"
    return None
