"""Noting who has dealt at which table. A dealer is tied to no venue, so the trail has to say."""

from audit.core.indexing import Index
from audit.models import Duty
from audit.rounds.public import is_about_round
from tables.floor.shifts.working import DealerChanged, ShiftOpened
from tables.records.envelope import Record


class DutyIndex(Index):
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
