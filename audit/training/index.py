"""Filling the search table of timed tests."""

from datetime import datetime

from audit.core.indexing import Index
from audit.models import PayoutTest
from audit.training.events import PayoutsAnswered, PayoutsAsked
from tables.records.envelope import Record, moment_of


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
