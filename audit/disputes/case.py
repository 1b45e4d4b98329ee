"""A dispute as its events tell it."""

from datetime import date

from audit.models import Dispute
from tables.models import HOUSE_STREAM
from tables.money import from_stored
from tables.trail import reader
from tables.trail.records import Record

PREFIX = "dispute-"  # lower case, so that no round's id can be taken for one


class Case:
    def __init__(self, records: list[Record]) -> None:
        self.records, self.opened = records, records[0]
        self.subject = self.opened.subject or ""
        self.number = int(self.subject.removeprefix(PREFIX))
        self.round: str = self.opened.entry["round"]
        self.seat: int = self.opened.entry["seat"]
        self.amount = from_stored(self.opened.entry["amount"])
        self.due = date.fromisoformat(self.opened.entry["due"])
        self.status, self.owed, self.paid = "open", 0, 0
        for record in records:
            if record.kind in ("dispute-settled", "dispute-upheld", "dispute-rejected"):
                self.status = record.kind.removeprefix(PREFIX)
                self.owed = from_stored(record.entry["owed"])
            elif record.kind == "dispute-paid":
                self.paid += from_stored(record.entry["amount"])

    @classmethod
    def find(cls, number: int) -> "Case | None":
        records = reader.about(HOUSE_STREAM, f"{PREFIX}{number}")
        return cls(records) if records else None

    @property
    def is_decided(self) -> bool:
        return self.status in ("upheld", "rejected")

    @property
    def unpaid(self) -> int:
        return max(0, self.owed - self.paid)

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
