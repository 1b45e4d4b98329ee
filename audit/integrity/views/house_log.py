"""The house's stream: who changed, signed in to or exported what."""

from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from audit.core.people import People
from audit.integrity.house_log import facts
from audit.integrity.house_log.search import HouseSearch
from tables.models import HOUSE_STREAM, Event, Role
from tables.pages.base import for_roles, render
from tables.records.envelope import Record
from tables.records.payloads import NOTE_FIELDS, describe
from tables.wording.changes import as_stored, stored_changes

PAGE = 100


def _fields(record: Record, people: People) -> list[tuple[str, str]]:
    text, parts = people.text, record.entry.items()
    return [
        (name, text(value) if name in NOTE_FIELDS else as_stored(value)) for name, value in parts
    ]


def summary(record: Record, people: People) -> str:
    """Describe an event by its stored field names, for matching it to a bundle or the database."""
    entry = record.entry
    if "after" not in entry:
        return ", ".join(f"{name}: {value[:60]}" for name, value in _fields(record, people))
    changed = stored_changes(entry["before"], entry["after"]) if entry["before"] else ["added"]
    return f"{entry['id']}: {', '.join(changed)}"


@require_safe
@for_roles(Role.AUDITOR, takes=HouseSearch.base_fields)
def search(request: HttpRequest) -> HttpResponse:
    form = HouseSearch(request.GET)
    found = list(islice(form.found(), PAGE + 1)) if form.is_valid() else []
    described = _described([record for _id, record in found[:PAGE]])
    return render(
        request,
        "integrity/house_events",
        title=capfirst(_("house events")),
        form=form,
        events=[each | {"id": id} for each, (id, _record) in zip(described, found, strict=False)],
        older=found[PAGE - 1][1].seq if found[PAGE:] else None,
    )


@require_safe
@for_roles(Role.AUDITOR)
def page(request: HttpRequest, id: int) -> HttpResponse:
    record = get_object_or_404(Event, stream=HOUSE_STREAM, pk=id).record
    [event] = _described([record])
    return render(request, "integrity/house_event", title=event["what"], event=event)


def _described(records: list[Record]) -> list[dict[str, object]]:
    people, subjects = People(records), facts.Subjects(records)
    return [_in_words(record, people, subjects.of(record)) for record in records]


def _in_words(record: Record, people: People, about: list[facts.Fact]) -> dict[str, object]:
    named = {fact.label for fact in about}
    rest = [fact for fact in facts.of(record, people) if fact.label not in named]
    changed = [fact for fact in rest if fact.was is not None]
    return {
        "record": record,
        "by": people.name(record.by),
        "what": describe(record.kind, record.entry),
        "facts": about + rest,
        "in_brief": about + (changed or rest[: 3 - len(about)]),
        "as_stored": summary(record, people),
    }
