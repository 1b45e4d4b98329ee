"""The headers by which a device and the server catch up with each other after a fault."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import get_language

from tables.errors import Malformed
from tables.floor.state import TableState
from tables.records.envelope import Head, Record

_TAG = re.compile(r'(?:W/)?"?([0-9]{1,15})-([0-9a-f]{12})[\w"-]{0,30}')
_PLACE = re.compile(r"([0-9]{1,9}) ([0-9]{1,9})")


def etag(state: TableState) -> str:
    return f'"{state.head.seq}-{state.head.hash.hex()[:12]}-{get_language()}"'


def mark(response: HttpResponse, state: TableState, record: Record | None = None) -> HttpResponse:
    """Add the headers that say where a request landed. A retry gets those of its first attempt."""
    response["ETag"] = etag(state)
    for name, value in of_place(state, record).items():
        response[name] = value
    return response


def of_place(state: TableState, record: Record | None) -> dict[str, str]:
    rounds, step = state.place
    if record is None or record.step is None or record.seq == state.head.seq:
        return {"Pitbook-Place": f"{rounds} {step}"}
    is_of_round = state.current and record.subject == state.current.id
    return {"Pitbook-Place": f"{rounds} {record.step}"} if is_of_round else {}


def of_entry(record: Record) -> dict[str, str]:
    """Return the headers that name an accepted entry's event, shift and position."""
    named = {"Pitbook-Event": str(record.seq)}
    if record.shift:
        named["Pitbook-Shift"] = str(record.shift)
    if record.step is not None:
        named["Pitbook-Position"] = f"{record.subject} {record.step}"
    return named


def seen(meta: Mapping[str, str]) -> Head | None:
    if not (header := meta.get("HTTP_PITBOOK_SEEN")):
        return None
    if not (head := head_in(header)):
        raise Malformed("Pitbook-Seen has to be the ETag of an earlier answer.")
    return head


def head_in(etag: str) -> Head | None:
    """Return the seq and the beginning of the hash that an ETag of ours names."""
    tag = _TAG.fullmatch(etag)
    return Head(int(tag[1]), bytes.fromhex(tag[2])) if tag else None


def place(meta: Mapping[str, str]) -> tuple[int, int] | None:
    if not (header := meta.get("HTTP_PITBOOK_PLACE")):
        return None
    if not (found := _PLACE.fullmatch(header)):
        raise Malformed("Pitbook-Place has to be as an earlier answer gave it.")
    return int(found[1]), int(found[2])


def waited(meta: Mapping[str, str]) -> int:
    """Return the seconds that a reader says it has kept its card, or 0 if it does not say."""
    header = meta.get("HTTP_PITBOOK_WAITED", "")
    return int(header[:9]) if header.isdecimal() else 0


def read_after(meta: Mapping[str, str]) -> datetime | None:
    """Return the earliest time, by the server's clock, at which a reader can have read its card.

    A reader may state the time, how long the card has waited, or both. The earlier one counts.
    """
    times = []
    if header := meta.get("HTTP_PITBOOK_READ_AFTER"):
        times.append(_parse_read_after(header))
    if seconds := waited(meta):  # the reader rounds it to whole seconds
        times.append(timezone.now() - timedelta(seconds=seconds + 0.5))
    return min(times) if times else None


def _parse_read_after(header: str) -> datetime:
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(header)).tzinfo:
            return moment
    raise Malformed("Pitbook-Read-After has to be a time with its offset, as Pitbook-Time is.")


def is_queued(meta: Mapping[str, str]) -> bool:
    """Return whether the device is sending entries that it queued during an outage.

    It is a header because a retry has to have the same body as the first attempt.
    """
    return meta.get("HTTP_PITBOOK_QUEUED") == "1"
