"""The headers by which a device and the server catch up with each other after a fault."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from django.http import HttpResponse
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
    rounds, step = state.place
    response["ETag"] = etag(state)
    if record is None or record.step is None or record.seq == state.head.seq:
        response["Pitbook-Place"] = f"{rounds} {step}"
    elif state.current and record.subject == state.current.id:
        response["Pitbook-Place"] = f"{rounds} {record.step}"
    return response


def seen(meta: Mapping[str, str]) -> Head | None:
    if not (header := meta.get("HTTP_PITBOOK_SEEN")):
        return None
    if not (tag := _TAG.fullmatch(header)):
        raise Malformed("Pitbook-Seen has to be the ETag of an earlier answer.")
    return Head(int(tag[1]), bytes.fromhex(tag[2]))


def place(meta: Mapping[str, str]) -> tuple[int, int] | None:
    if not (header := meta.get("HTTP_PITBOOK_PLACE")):
        return None
    if not (found := _PLACE.fullmatch(header)):
        raise Malformed("Pitbook-Place has to be as an earlier answer gave it.")
    return int(found[1]), int(found[2])


def read_after(meta: Mapping[str, str]) -> datetime | None:
    """Return the earliest time, by the server's clock, at which a reader can have read its card."""
    if not (header := meta.get("HTTP_PITBOOK_READ_AFTER")):
        return None
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(header)).tzinfo:
            return moment
    raise Malformed("Pitbook-Read-After has to be a time with its offset, as Pitbook-Time is.")


def is_queued(meta: Mapping[str, str]) -> bool:
    """It is a header, since the first try of the same body under the same key did not have it."""
    return meta.get("HTTP_PITBOOK_QUEUED") == "1"
