"""The house's stream: who changed, signed in to or exported what."""

from itertools import islice
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst

from audit.core.admin import PageAdmin
from audit.core.people import People
from audit.house_log import facts
from audit.house_log.search import HouseSearch
from audit.models import HouseEvent
from tables.floor.house.descriptions import changes, plain
from tables.models import HOUSE_STREAM, Role
from tables.pages.base import unknown_parameter
from tables.records.envelope import Record, decode
from tables.records.payloads import NOTE_FIELDS, describe

PAGE = 100


def _fields(record: Record) -> list[tuple[str, str]]:
    text, parts = People([record]).text, record.entry.items()
    return [(name, text(value) if name in NOTE_FIELDS else plain(value)) for name, value in parts]


def summary(record: Record) -> str:
    """In the trail's own names, for matching against a bundle or the database."""
    entry = record.entry
    if "after" not in entry:
        return ", ".join(f"{name}: {value[:60]}" for name, value in _fields(record))
    changed = changes(entry["before"], entry["after"]) if entry["before"] else ["added"]
    return f"{entry['id']}: {', '.join(changed)}"


@admin.register(HouseEvent)
class HouseEventAdmin(PageAdmin[HouseEvent]):
    readers = (Role.AUDITOR,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[HouseEvent]:
        return super().get_queryset(request).filter(stream=HOUSE_STREAM)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = HouseSearch(request.GET)
        if refusal := unknown_parameter(request, form.fields):
            return refusal
        found = list(islice(form.found(), PAGE + 1)) if form.is_valid() else []
        people = People([record for _id, record in found])
        return self.render(
            request,
            "audit/house_events",
            title=capfirst(self.opts.verbose_name_plural),
            form=form,
            events=[_told(record, people) | {"id": id} for id, record in found[:PAGE]],
            older=found[PAGE - 1][1].seq if found[PAGE:] else None,
        )

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        record = decode(bytes(self.row(request, id).body))
        event = _told(record, People([record]))
        return self.render(request, "audit/house_event", title=event["what"], event=event)


def _told(record: Record, people: People) -> dict[str, object]:
    about = facts.about(record)
    named = {fact.label for fact in about}
    rest = [fact for fact in facts.of(record) if fact.label not in named]
    changed = [fact for fact in rest if fact.was is not None]
    return {
        "record": record,
        "by": people.name(record.by),
        "what": describe(record.kind, record.entry),
        "facts": about + rest,
        "in_brief": about + (changed or rest[: 3 - len(about)]),
        "as_stored": summary(record),
    }
