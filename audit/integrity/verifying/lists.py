"""Holding the lists that reports and the auditor's queue are read from to their sources."""

from collections.abc import Collection, Iterator

from django.db import models
from django.db.models import Exists, OuterRef

from audit.disputes.events import DisputeOpened
from audit.disputes.public import DISPUTE_PREFIX, Case, dispute_number
from audit.models import Cursor, Dispute, Report, Result, Shift
from audit.shifts.public import as_minor, figures_of, result_of
from tables.models import HOUSE_STREAM, Event
from tables.records.rounds import UNPLAYABLE


def faults(
    shifts: Collection[int] | None = None, disputes: Collection[int] | None = None
) -> Iterator[str]:
    """Yield the faults in the rows of these shifts and disputes, or of all if none are given."""
    try:
        for name in (*_results(shifts), *_disputes(disputes)):
            yield fault_of(name)
    except UNPLAYABLE:
        yield "The lists cannot be checked, because an event or a report cannot be read."


def fault_of(name: str) -> str:
    return f"The list's row for {name} differs from the trail. Run `pitbook rebuild`."


def _results(shifts: Collection[int] | None) -> Iterator[str]:
    reports = Report.objects.all() if shifts is None else Report.objects.filter(shift__in=shifts)
    newer = Report.objects.filter(shift=OuterRef("shift"), version__gt=OuterRef("version"))
    for report in reports.filter(~Exists(newer)).defer("rounds").iterator(chunk_size=100):
        result = Result.objects.filter(pk=report.shift).first()
        listed = Shift.objects.filter(pk=report.shift, closed__isnull=False).first()
        # A row that is missing is on its way: the sweep makes it again.
        if (result and differ(result, result_of(report))) or (
            listed and listed.hand_win != as_minor(figures_of(report).hand_win)
        ):
            yield f"shift {report.shift}"


def _disputes(numbers: Collection[int] | None) -> Iterator[str]:
    followed = Cursor.objects.filter(stream=HOUSE_STREAM).values_list("seq", flat=True).first() or 0
    rows = Dispute.objects.in_bulk(None if numbers is None else list(numbers))
    openings = Event.objects.filter(stream=HOUSE_STREAM, kind=DisputeOpened.kind)
    if numbers is not None:
        openings = openings.filter(subject__in=[f"{DISPUTE_PREFIX}{number}" for number in numbers])
    for opened in openings:
        number = dispute_number(opened.subject)
        row, case = rows.pop(number, None), Case.find(number)
        if differ(row, case.as_row()) if row and case else opened.seq <= followed:
            yield f"dispute {number}"
    yield from (f"dispute {number}" for number in rows)


def differ(stored: models.Model, true: models.Model) -> bool:
    return any(
        field.value_from_object(stored) != field.to_python(field.value_from_object(true))
        for field in stored._meta.concrete_fields
    )
