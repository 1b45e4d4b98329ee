"""The base class of every kind of event at a table, and the sender of an act."""

from abc import abstractmethod
from datetime import datetime
from typing import ClassVar, NamedTuple

from tables.errors import Refusal
from tables.floor.state import TableState
from tables.records.envelope import Data, Head, Record
from tables.records.payloads import Payload


class Sender(NamedTuple):
    """Who asks for an act, from which device, and with whose approval."""

    staff: int | None = None  # None is whoever is dealing
    device: int | None = None
    device_time: datetime | None = None
    at: Data | None = None  # where the sender believes play to be: parts of a Position
    key: str | None = None
    request: bytes = b""  # what a repeat under the same key must match; never holds a secret
    approver: int | None = None
    reason: str | None = None  # the digest of a Note
    asks: bool = False  # call a supervisor to approve this, and do not do it yet
    call: int | None = None  # the call in which it was approved
    token: str | None = None  # the digest of a device's cached token, for the INSERT to check
    muted: bool = False  # it has had so many refusals that no more are recorded
    waited: float = 0  # seconds that a reader's card spent in its spool
    ahead: bool = False  # the dealer says that it came before the reader's cards that wait
    again: bool = False  # the dealer says that it is not the card that the reader has just given
    repeat: bool = False  # the reader gave it again sooner than a hand can draw a card
    seen: Head | None = None  # the last event that the device saw, with the start of its hash
    place: tuple[int, int] | None = None  # for a lost entry: where it left play the first time
    read_after: datetime | None = None  # a reader's card was not read before this
    received: datetime | None = None  # by the server's clock; the book sets it
    queued: bool = False  # it waited out an outage on its device
    happened: datetime | None = None  # when a queued entry was made; the book sets it
    alone: bool = False  # the dealer does it without the supervisor or witness that it needs


class TablePayload(Payload):
    """A kind of event at a table. Until its check has admitted it, it is called an act."""

    is_dealing: ClassVar[bool] = False  # whether a counted table refuses it
    joins_open_round: ClassVar[bool] = False  # whether that round's page and bundle show it
    handles_chips: ClassVar[bool] = False  # whether it makes its dealer responsible for the tray

    @abstractmethod
    def check(self, state: TableState, sender: Sender) -> list["TablePayload"]:
        """Return the events that this act becomes. Raise Refusal if the floor does not allow it.

        Stored events are never checked again, so a check may be changed.
        """

    @abstractmethod
    def effect(self, state: TableState, record: Record) -> TableState:
        """Return the state after this event. Raise Refusal if the rules of the game forbid it.

        Stored events go through this for ever, so what it does with them must never change.
        """

    def exception(self, record: Record) -> str | None:
        """Return the label that reports list this event under, or None if it is ordinary."""
        return None

    def worth_alone(self, state: TableState) -> int | None:
        """Return the money at stake if a dealer does this with no second person.

        The default, None, means that a dealer who works alone may not do it.
        """
        return None

    def refusal(self) -> Refusal | None:
        """Return the refusal that the sender gets, if this event records a failed act."""
        return None

    def abridged(self) -> "TablePayload":
        """Return the part of this act that is stored if it is refused."""
        return self

    def addressed(self, state: TableState, sender: Sender) -> "TablePayload":
        """Return this act in its standard form, if a request can name its round in two ways."""
        return self

    def is_at(self, at: Data, state: TableState) -> bool:
        """Return whether play is where this act's sender believes it to be."""
        return at.items() <= state.position.items()

    def shift_in(self, state: TableState) -> int | None:
        return state.shift

    def is_about_round(self, after: TableState) -> bool:
        return self.joins_open_round and after.open_round is not None

    def completed(self, record: Record, before: TableState, after: TableState) -> Record:
        """Return the record with the fields that depend on its effect, such as its round."""
        if after.current and self.is_about_round(after):
            return record._replace(subject=after.current.id, step=after.current.step)
        return record


class Consequence(TablePayload):
    """A kind that nobody asks for. Only the check of another kind gives one."""

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        raise TypeError(f"Only the table itself writes a {self.kind!r} event.")


class Shorthand(TablePayload):
    """An act that is never stored itself: its check turns it into events of other kinds."""

    def effect(self, state: TableState, record: Record) -> TableState:
        raise TypeError(f"A {self.kind!r} is never an event.")
