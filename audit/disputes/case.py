"""A dispute as its events tell it."""

from collections.abc import Iterable

from audit.disputes.events import DisputeOpened, DisputePayload, DisputeState
from audit.models import Dispute
from tables.models import HOUSE_STREAM
from tables.records.envelope import Record, Unreadable
from tables.trail import reader
from tables.wording.money import from_stored

DISPUTE_PREFIX = "dispute-"  # lower case, so that no round's id can be taken for one


def dispute_number(subject: str | None) -> int:
    number = (subject or "").removeprefix(DISPUTE_PREFIX)
    if not number.isdecimal():
        raise Unreadable("its subject is no dispute")
    return int(number)


class Case(DisputeState):
    def __init__(self, records: list[Record]) -> None:
        super().__init__()
        self.records, self.opened = records, records[0]
        self.subject, self.number = self.opened.subject or "", dispute_number(self.opened.subject)
        self.claim = claim = DisputeOpened.of(self.opened)
        self.seat, self.amount, self.due = claim.seat, from_stored(claim.amount), claim.due
        for record in records:
            DisputePayload.of(record).effect(self, record)

    @classmethod
    def find(cls, number: int) -> "Case | None":
        records = reader.about(HOUSE_STREAM, f"{DISPUTE_PREFIX}{number}")
        return cls(records) if records else None

    @classmethod
    def on_rounds(cls, rounds: Iterable[str | None]) -> list["Case"]:
        numbers = Dispute.objects.filter(round__in=rounds).order_by("id").values_list("id")
        return [case for (number,) in numbers if (case := cls.find(number))]

    def others(self) -> list["Case"]:
        """Return the other disputes on its round."""
        return [each for each in self.on_rounds([self.round]) if each.number != self.number]

    def of_kind(self, kind: str) -> list[Record]:
        return [record for record in self.records if record.kind == kind]

    def as_row(self) -> Dispute:
        return Dispute(
            id=self.number,
            round=self.round,
            seat=self.seat,
            amount=self.amount,
            opened=self.opened.moment,
            due=self.due,
            status=self.status,
            unpaid=self.unpaid,
        )
