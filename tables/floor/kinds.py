"""The parts that every kind of event in a table's stream has, and who asks for one."""

from abc import abstractmethod
from datetime import datetime
from typing import ClassVar, NamedTuple

from tables.errors import Refusal
from tables.floor.state import TableState
from tables.records.envelope import Data, Head, Record
from tables.records.payloads import Payload


class Sender(NamedTuple):
    """The origin of an act: who asks for it, from where, and with whose approval."""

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
    token: str | None = None  # the digest of a device's, if it was taken on trust
    muted: bool = False  # it has had so many refusals that no more are recorded
    waited: float = 0  # seconds that a reader's card spent in its spool
    ahead: bool = False  # the dealer says that it came before the reader's cards that wait
    again: bool = False  # the dealer says that it is not the card that the reader has just given
    seen: Head | None = None  # the last event that it was told of, with the start of its hash
    place: tuple[int, int] | None = None  # for a lost entry: where it left play the first time
    read_after: datetime | None = None  # a reader's card was not read before this
    received: datetime | None = None  # by the server's clock; the book sets it
    queued: bool = False  # it waited out an outage on its device
    happened: datetime | None = None  # when it did, if so; the book sets it
    alone: bool = False  # the dealer asks to do without the supervisor or witness that it wants


class TablePayload(Payload):
    """A kind of event at a table. Until its check has admitted it, it is called an act."""

    joins_open_round: ClassVar[bool] = False  # whether that round's page and bundle show it
    handles_chips: ClassVar[bool] = False  # whether it makes its dealer answer for the tray

    @abstractmethod
    def check(self, state: TableState, sender: Sender) -> list["TablePayload"]:
        """The events that this act becomes. Raises a Refusal if the floor does not allow it.

        Stored events are never checked again, so a check may be changed.
        """

    @abstractmethod
    def effect(self, state: TableState, record: Record) -> TableState:
        """The state after this event. Raises a Refusal if the rules of the game forbid it.

        Stored events go through this for ever, so what it does with them must never change.
        """

    def exception(self, record: Record) -> str | None:
        """What the reports list this event under, if it is out of the ordinary."""
        return None

    def worth_alone(self, state: TableState) -> int | None:
        """The money that a second person would have vouched for, as this event is stored.

        A lone dealer can do only an act that becomes an event with such a worth.
        """
        return None

    def refusal(self) -> Refusal | None:
        """What its sender is told, if this event stands for an act that was not carried out."""
        return None

    def abridged(self) -> "TablePayload":
        """As much of this act as is worth keeping for ever if it is refused."""
        return self

    def addressed(self, state: TableState, sender: Sender) -> "TablePayload":
        """This act in its one spelling, if what it is about can be said in several ways."""
        return self

    def is_at(self, at: Data, state: TableState) -> bool:
        """Whether play is where this act's sender believes it to be."""
        return at.items() <= state.position.items()

    def shift_in(self, state: TableState) -> int | None:
        return state.shift

    def is_about_round(self, after: TableState) -> bool:
        return self.joins_open_round and after.open_round is not None

    def completed(self, record: Record, before: TableState, after: TableState) -> Record:
        """The record with what only its effect could tell, such as its round."""
        if after.current and self.is_about_round(after):
            return record._replace(subject=after.current.id, step=after.current.step)
        return record


class Consequence(TablePayload):
    """A kind that nobody asks for. Only the check of another kind gives one."""

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        raise TypeError(f"Only the table itself writes a {self.kind!r} event.")


class Shorthand(TablePayload):
    """An act that its check turns into events of other kinds, so that none is stored."""

    def effect(self, state: TableState, record: Record) -> TableState:
        raise TypeError(f"A {self.kind!r} is never an event.")
