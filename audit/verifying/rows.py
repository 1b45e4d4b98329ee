"""Holding ordinary rows to what the trail says of them."""

from collections.abc import Iterator

from audit.models import Attachment, Report
from tables.floor.dealt import UNPLAYABLE
from tables.floor.descriptions import DESCRIPTIONS
from tables.models import HOUSE_STREAM, Event, Note
from tables.trail.records import Data, decode


def faults() -> Iterator[str]:
    for kind, (model, describe) in DESCRIPTIONS.items():
        recorded = _recorded(kind)
        for row in model._default_manager.order_by("pk"):
            said, found = recorded.pop(row.pk, None), describe(row)
            if said is None:
                yield f"The {kind} {row.pk} ({row}) is not in the house's stream."
            elif differences := _differences(said, found):
                yield f"The {kind} {row.pk} ({row}) differs from the house's stream: {differences}."
        for missing in recorded:
            yield f"The {kind} {missing} is in the house's stream, but not in the database."
    digests = _reports()
    for report in Report.objects.iterator(chunk_size=20):
        if digests.pop((report.shift, report.version), None) != report.digest:
            yield f"The report of {report} is not the one that the house's stream names."
    for shift, version in digests:
        yield f"Version {version} of shift {shift}'s report is missing."
    for note in Note.objects.iterator():
        if note.true_digest() != note.digest:
            yield f"The note {note.digest} has been altered."
    for attachment in Attachment.objects.iterator(chunk_size=1):
        if attachment.true_digest() != attachment.digest:
            yield f"The attachment {attachment.digest} has been altered."


def _recorded(kind: str) -> dict[object, Data]:
    return {entry.get("id"): entry.get("after", {}) for entry in _entries(kind)}


def _reports() -> dict[tuple[object, object], object]:
    return {(e.get("shift"), e.get("version")): e.get("digest") for e in _entries("report")}


def _entries(kind: str) -> Iterator[Data]:
    events = Event.objects.filter(stream=HOUSE_STREAM, kind=kind).order_by("seq")
    for body in events.values_list("body", flat=True).iterator():
        try:
            yield dict(decode(bytes(body)).entry)
        except UNPLAYABLE:
            continue  # the chain's check reports it


def _differences(said: object, found: object, path: str = "") -> str:
    if not (isinstance(said, dict) and isinstance(found, dict)):
        return "" if said == found else f"{path} is {found!r}, not {said!r}"
    each = (_differences(said.get(name), found.get(name), name) for name in said | found)
    return ", ".join(filter(None, each))
