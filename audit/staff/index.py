"""Filling the search tables of who has dealt where, and of their timed tests."""

from datetime import datetime

from audit.core.indexing import Index
from audit.models import Duty, PayoutTest
from audit.rounds.public import is_about_round
from audit.staff.events import PayoutsAnswered, PayoutsAsked
from tables.floor.shifts.working import DealerChanged, ShiftOpened
from tables.records.envelope import Record, moment_of


class DutyIndex(Index):
    """A dealer is tied to no venue, so the trail has to say where they have worked."""

    models = (Duty,)
    takes_play = True

    def __init__(self, records: list[Record]) -> None:
        super().__init__(records)
        self._duties: set[tuple[str, int]] = set()

    def take(self, record: Record) -> None:
        if record.kind in (DealerChanged.kind, ShiftOpened.kind) and record.entry.get("dealer"):
            self._duties.add((record.stream, record.entry["dealer"]))
        elif record.by and is_about_round(record):
            self._duties.add((record.stream, record.by))

    def finish(self) -> None:
        rows = (Duty(table=table, dealer=dealer) for table, dealer in self._duties)
        Duty.objects.bulk_create(rows, ignore_conflicts=True)


def seconds_until(answered: Record, began: datetime) -> float:
    """Return how long a test took by the server's clock, whatever time the tablet claims."""
    return max((moment_of(answered.time) - began).total_seconds(), 0)


class PayoutTestIndex(Index):
    models = (PayoutTest,)

    def take(self, record: Record) -> None:
        if record.kind == PayoutsAsked.kind and (asked := PayoutsAsked.of(record)).timed:
            PayoutTest(
                id=f"{record.stream}-{record.seq}",
                table=record.stream,
                dealer=record.by or 0,
                began=moment_of(record.time),
                rules=f"{asked.posted.name} v{asked.posted.version}",
                asked=len(asked.questions),
            ).save()
        elif record.kind == PayoutsAnswered.kind:
            answered = PayoutsAnswered.of(record)
            for test in PayoutTest.objects.filter(pk=f"{record.stream}-{answered.test}"):
                test.right, test.seconds = answered.right, seconds_until(record, test.began)
                test.save()
