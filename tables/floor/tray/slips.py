"""Fill and credit slips. The house numbers them in one series, with gaps only after a failover."""

from abc import abstractmethod
from datetime import datetime
from typing import ClassVar

from django.db import transaction
from django.utils.translation import gettext as _

from tables.errors import Refusal
from tables.floor import book, preconditions
from tables.floor.failover import breaks
from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState
from tables.floor.tray.counts import WithChips
from tables.floor.tray.ledger import Ledger, Move, Paperwork, shift_of
from tables.models import HOUSE_STREAM
from tables.records.envelope import Record, Unreadable
from tables.records.payloads import HousePayload
from tables.trail import reader, writer
from tables.wording.labels import label
from tables.wording.money import from_stored


class SlipIssued(WithChips):
    kind = "slip"

    type: str  # fill or credit
    number: int

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.open_shift(state)
        if state.setup.training:
            raise Refusal("training", "A training table gets no chips from the cage.")
        if not any((self.chips or {}).values()):
            raise Refusal("no-chips", "A slip needs some chips.")
        return [self.totalled(state)]

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.slips[self.number] = record, "waiting"

    def sentence(self) -> str:
        return f"{label(self.type)} {self.number}"

    @property
    def amount(self) -> int:
        return from_stored(self.total or "0")


class SlipEnded(Paperwork):
    """The confirming or voiding of a slip. A slip moves chips only while it is confirmed."""

    status: ClassVar[str]

    number: int

    @abstractmethod
    def check_people(self, issued: Record, sender: Sender) -> None: ...

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        number = self.number
        issued, status = shift_of(state, self.shift).slips.get(number, (None, None))
        if issued is None:
            raise Refusal("no-such-slip", "This table has had no slip {number}.", number=number)
        if status in ("void", self.status):
            raise Refusal("slip-ended", "Slip {number} has been dealt with.", number=number)
        self.check_people(issued, sender)
        return [self]

    def book(self, ledger: Ledger, record: Record) -> None:
        if self.number not in ledger.slips:
            raise Unreadable("it ends a slip that its shift did not issue")
        issued, _status = ledger.slips[self.number]
        ledger.slips[self.number] = issued, self.status
        ledger.moves.pop(issued.seq, None)
        if self.status == SlipConfirmed.status:
            slip = SlipIssued.of(issued)
            ledger.moves[issued.seq] = Move(issued.seq, slip.type, slip.amount)


class SlipConfirmed(SlipEnded):
    kind = "slip-confirmed"
    status = "confirmed"

    def check_people(self, issued: Record, sender: Sender) -> None:
        if sender.staff == issued.by:
            raise preconditions.own_act()

    def sentence(self) -> str:
        return _("Confirm slip {number}").format(number=self.number)


class SlipVoided(SlipEnded):
    kind = "slip-void"
    status = "void"

    def check_people(self, issued: Record, sender: Sender) -> None:
        preconditions.second_person(sender)

    def sentence(self) -> str:
        return _("Void slip {number}").format(number=self.number)

    def exception(self, record: Record) -> str:
        return "slip-void"


class SlipNumbered(HousePayload):
    kind = "slip-number"

    number: int
    table: str
    shift: int | None

    def sentence(self) -> str:
        return _("Slip {number} was issued at {table}").format(number=self.number, table=self.table)

    @classmethod
    def find(cls, number: int) -> "SlipNumbered | None":
        found = reader.about(HOUSE_STREAM, f"slip-{number}")
        return cls.of(found[0]) if found else None


@transaction.atomic
def issue(
    table: str, type: str, chips: dict[str, int], sender: Sender, now: datetime | None = None
) -> book.Outcome:
    """Issue a slip under the house's next number. A refused slip takes no number."""
    writer.lock_house()
    if earlier := book.repeated(table, sender):
        return earlier
    number = breaks.next_number("slip")
    outcome = book.enter(table, SlipIssued(type, number, chips=chips), sender, now)
    if not outcome.refusal:
        taken = SlipNumbered(number, table, outcome.record.shift)
        book.enter_at_house(taken, Sender(sender.staff), f"slip-{number}", now)
    return outcome
