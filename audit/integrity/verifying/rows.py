"""Holding ordinary rows to what the trail says of them."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import QuerySet
from msgspec.structs import asdict

from audit.models import Attachment, ClosedMonth, Report
from audit.months.events import MonthClosed
from audit.shifts.events import ReportStored
from tables.floor.house.descriptions import RowSaved, described
from tables.models import HOUSE_STREAM, Event, Note
from tables.records.envelope import decode
from tables.records.payloads import HousePayload
from tables.records.rounds import UNPLAYABLE

Kind = TypeVar("Kind", bound=HousePayload)


def faults() -> Iterator[str]:
    yield from of_set_up()
    digests = {(each.shift, each.version): each.digest for each in _events(ReportStored)}
    for report in Report.objects.iterator(chunk_size=20):
        yield from of_report(report, digests.pop((report.shift, report.version), None))
    yield from (missing_report(*each) for each in digests)
    yield from of_texts(Note.objects.all(), Attachment.objects.all())


def of_set_up() -> Iterator[str]:
    for saved in described():
        yield from _set_up(saved)
    named = {each.month: each.digest for each in _events(MonthClosed)}
    for month in ClosedMonth.objects.iterator(chunk_size=1):
        if named.pop(str(month), None) != month.digest:
            yield f"The closed month {month} is not the one that the house's stream names."
    yield from (f"The closed month {month} is missing from the database." for month in named)


def of_report(report: Report, named: str | None) -> Iterator[str]:
    if named != report.digest:
        yield f"The report of {report} is not the one that the house's stream names."


def missing_report(shift: int, version: int) -> str:
    return f"Version {version} of shift {shift}'s report is missing."


def of_texts(notes: QuerySet[Note], attachments: QuerySet[Attachment]) -> Iterator[str]:
    for note in notes.iterator():
        if note.true_digest() != note.digest:
            yield f"The note {note.digest} has been altered."
    for attachment in attachments.iterator(chunk_size=1):
        if attachment.true_digest() != attachment.digest:
            yield f"The attachment {attachment.digest} has been altered."


def _set_up(saved: type[RowSaved[Any]]) -> Iterator[str]:
    # Read through its type, an old description has each newer field at its default.
    kind, recorded = saved.kind, {each.id: each.after for each in _events(saved)}
    for row in saved.model._default_manager.order_by("pk"):
        message = recorded.pop(row.pk, None)
        if message is None:
            yield f"The {kind} {row.pk} ({row}) is not in the house's stream."
        elif differences := _differences(asdict(message), asdict(saved.facts_of(row))):
            yield f"The {kind} {row.pk} ({row}) differs from the house's stream: {differences}."
    for missing in recorded:
        yield f"The {kind} {missing} is in the house's stream, but not in the database."


def _events(kind: type[Kind]) -> Iterator[Kind]:
    events = Event.objects.filter(stream=HOUSE_STREAM, kind=kind.kind).order_by("seq")
    for body in events.values_list("body", flat=True).iterator():
        try:
            yield kind.of(decode(bytes(body)))
        except UNPLAYABLE:
            continue  # its row then differs from what an earlier event said, or has none


def _differences(message: object, found: object, path: str = "") -> str:
    if not (isinstance(message, dict) and isinstance(found, dict)):
        return "" if message == found else f"{path} is {found!r}, not {message!r}"
    each = (_differences(message.get(name), found.get(name), name) for name in message | found)
    return ", ".join(filter(None, each))
