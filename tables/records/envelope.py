"""The fields that every event has whatever its kind, and the bytes that are hashed."""

import hashlib
import json
import secrets
from datetime import UTC, datetime
from typing import Any, NamedTuple, final

import msgspec

from tables.frozen import Frozen

FORMAT = 1
REQUEST_DIGITS = 16  # of a request's digest. The first release kept all 64.

Data = dict[str, Any]


class Head(NamedTuple):
    """The end of a stream: what the next event must follow."""

    seq: int = 0
    hash: bytes = bytes(32)


@final
class Record(Frozen, frozen=True, gc=False, forbid_unknown_fields=True):
    """An event's body, under the format's own names. Fields that are None are left out."""

    format: int
    stream: str
    seq: int
    kind: str
    time: str
    entry: Data  # the payload as it is stored; `Payload.of` gives it with its types
    prev: str
    salt: str  # there are only 52 cards, so a hash without this would give each away
    shift: int | None = None
    subject: str | None = None
    step: int | None = None
    by: int | None = None
    approver: int | None = None
    reason: str | None = None  # the digest of a Note
    device: int | None = None
    device_time: str | None = None
    status: str | None = None  # the round's after this step, unless that is open
    paid: list[Data] | None = None
    taken_back: list[Data] | None = None
    key: str | None = None
    request: str | None = None
    happened: str | None = None  # for a queued entry: when it was made, by the corrected clock
    alone: str | None = None  # for an act with no second person: the money at stake

    @property
    def when(self) -> str:
        """When it happened at the table, which reports go by. `time` is when it was stored."""
        return self.happened or self.time

    @property
    def moment(self) -> datetime:
        return moment_of(self.when)


class Link(Frozen, frozen=True, gc=False):
    """A record together with its bytes and their hash."""

    record: Record
    body: bytes
    hash: bytes

    @property
    def head(self) -> Head:
        return Head(self.record.seq, self.hash)


class Unreadable(Exception):
    """Stored bytes that are not an event this release can read."""


def draft(stream: str, head: Head, kind: str, entry: Data, now: datetime) -> Record:
    salt = secrets.token_hex(16)
    return Record(FORMAT, stream, head.seq + 1, kind, timestamp(now), entry, head.hash.hex(), salt)


def _exact_text(value: object) -> str:
    if isinstance(value, str):  # a subclass, such as Django's safe text
        return str.__str__(value)
    raise TypeError(f"A {type(value).__name__} cannot be written as JSON.")


to_json = msgspec.json.Encoder(enc_hook=_exact_text).encode


def link(record: Record) -> Link:
    fields = msgspec.structs.asdict(record).items()
    body = to_json({name: value for name, value in fields if value is not None})
    return Link(record, body, hashlib.sha256(body).digest())


_BODY = msgspec.json.Decoder(Record)


def decode(body: bytes) -> Record:
    try:
        record = _BODY.decode(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Unreadable("its body is not an event") from None
    if record.format != FORMAT:
        raise Unreadable(f"it is in format {record.format!r}, which this release does not know")
    return record


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def moment_of(stamp: str) -> datetime:
    """Return the time that `timestamp` wrote. Raise Unreadable if it is not one."""
    try:
        moment = datetime.fromisoformat(stamp)
    except ValueError:
        moment = None
    if moment is None or moment.tzinfo is None:
        raise Unreadable("its time cannot be read")
    return moment


def salted_digest(salt: str, content: bytes) -> str:
    return hashlib.sha256(salt.encode() + content).hexdigest()


def digest_of(data: Data) -> str:
    """Return the digest of an object that has no floats, whatever the order of its keys."""
    canonical = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()
