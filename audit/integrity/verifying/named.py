"""Checking the rows that a stretch's events name, so that the daily check reads no whole table."""

from collections.abc import Iterator
from contextlib import suppress

from audit.core.people import note_digests
from audit.disputes.events import FileAttached
from audit.disputes.public import DISPUTE_PREFIX, dispute_number
from audit.integrity.verifying import lists, rows
from audit.models import Attachment, Report
from audit.shifts.events import ReportStored
from audit.shifts.public import shift_subject
from tables.models import HOUSE_STREAM, Note
from tables.records.envelope import Record
from tables.records.rounds import UNPLAYABLE
from tables.trail import reader


class NamedRows:
    def __init__(self) -> None:
        self._notes: set[str] = set()
        self._files: set[str] = set()
        self._shifts: set[int] = set()
        self._disputes: set[int] = set()

    def take(self, record: Record) -> None:
        self._notes |= note_digests([record])
        if record.stream != HOUSE_STREAM:
            return
        with suppress(*UNPLAYABLE):
            if (record.subject or "").startswith(DISPUTE_PREFIX):
                self._disputes.add(dispute_number(record.subject))
            if record.kind == FileAttached.kind:
                self._files.add(FileAttached.of(record).file)
            elif record.kind == ReportStored.kind:
                self._shifts.add(ReportStored.of(record).shift)

    def faults(self) -> Iterator[str]:
        notes = Note.objects.filter(pk__in=self._notes)
        yield from rows.of_texts(notes, Attachment.objects.filter(pk__in=self._files))
        for shift in sorted(self._shifts):
            yield from _reports(shift)
        yield from lists.faults(self._shifts, self._disputes)


def _reports(shift: int) -> Iterator[str]:
    records = reader.about(HOUSE_STREAM, shift_subject(shift))
    stored = (ReportStored.of(r) for r in records if r.kind == ReportStored.kind)
    digests = {each.version: each.digest for each in stored}
    for report in Report.objects.filter(shift=shift):
        yield from rows.of_report(report, digests.pop(report.version, None))
    yield from (rows.missing_report(shift, version) for version in digests)
