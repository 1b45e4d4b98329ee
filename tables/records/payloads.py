"""A payload is what one kind of event says. Each kind is a class, and all are registered here.

A field's stored name is part of the format, so Python may rename a field only with
`field(name=...)`. A field that is added needs a default, which says what older events meant.
"""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

import msgspec

from tables.records.envelope import Data, Record, Unreadable

Shape = TypeVar("Shape")

# A decimal string, as `tables.wording.money.stored` writes one.
Amount = Annotated[str, msgspec.Meta(pattern=r"^[+-]?[0-9]{1,15}(\.[0-9]{1,12})?\Z")]
NOTE_FIELDS = ("claim", "patron", "note", "name")  # parts of an entry that are a Note's digest

KINDS: dict[str, type["Payload"]] = {}


def decoded(stored: object, shape: type[Shape]) -> Shape:
    """Return stored JSON as this type. Raise Unreadable if it does not fit."""
    try:
        return msgspec.convert(stored, shape)
    except msgspec.ValidationError as error:
        raise Unreadable(f"it does not have the form of its kind: {error}") from None


def encoded(value: msgspec.Struct) -> Data:
    stored: Data = msgspec.to_builtins(value)
    return stored


def agrees_with(today: object, stated: object) -> bool:
    """Return whether what today's code works out agrees with all that a stored record states.

    A key that the record lacks was added after it was written, and is ignored.
    """
    if today == stated:
        return True
    if isinstance(today, Mapping) and isinstance(stated, Mapping):
        return all(name in today and agrees_with(today[name], stated[name]) for name in stated)
    if isinstance(today, list) and isinstance(stated, list):
        return len(today) == len(stated) and all(map(agrees_with, today, stated))
    return False


class Payload(msgspec.Struct, omit_defaults=True):
    """The base of all kinds of event. One that lacks an abstract part fails when it is imported."""

    kind: ClassVar[str]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        parts = {name: getattr(cls, name, None) for name in dir(cls)}
        lacking = [name for name in parts if getattr(parts[name], "__isabstractmethod__", False)]
        if "kind" not in vars(cls):
            if not lacking:
                raise TypeError(f"{cls.__name__} lacks its kind.")
        elif lacking:
            raise TypeError(f"{cls.__name__} lacks its {' and '.join(lacking)}.")
        elif KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"The kind {cls.kind!r} is {KINDS[cls.kind].__name__}'s already.")

    @abstractmethod
    def sentence(self) -> str:
        """Return what happened, in the user's language."""

    @classmethod
    def parse(cls, kind: str, stored: Data) -> Self:
        """Return a stored payload as its kind's class, which has to be this one or a subclass."""
        found = KINDS.get(kind)
        if found is None or not issubclass(found, cls):
            raise Unreadable(f"its kind, {kind!r}, is unknown here")
        return found.from_stored(stored)

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls.parse(record.kind, record.entry)

    @classmethod
    def from_stored(cls, stored: Data) -> Self:
        return decoded(stored, cls)

    def as_stored(self) -> Data:
        return encoded(self)

    def must_read_back(self, stored: Data) -> None:
        """Raise TypeError if this could not be read once stored, since events are permanent."""
        try:
            self.from_stored(stored)
        except Unreadable as error:
            raise TypeError(f"This {type(self).__name__} was not stored, as {error}.") from None


class HousePayload(Payload):
    """A kind of event in the house's stream. That has no state, so nothing is folded from it."""


class QuotedAct(NamedTuple):
    """An act as a refusal or a call to the pit stores it: its kind, and its payload as JSON."""

    kind: str
    entry: Data


def describe(kind: str, entry: Data) -> str:
    """Return the sentence of a stored payload. Pass the entry through `hiding` first."""
    try:
        return Payload.parse(kind, entry).sentence()
    except Unreadable:  # the page has to open all the same, and `verify` says what is wrong
        return kind
