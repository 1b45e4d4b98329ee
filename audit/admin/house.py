"""The house's stream: who changed, signed in to or exported what."""

import json

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from audit.admin.base import PageAdmin
from audit.exports.document import Section
from audit.models import HouseEvent
from audit.people import People
from tables.models import HOUSE_STREAM, Role
from tables.trail.records import Data, Record, decode


def changes(before: object, after: object, name: str = "") -> list[str]:
    if isinstance(before, dict) and isinstance(after, dict):
        return [c for key in before | after for c in changes(before.get(key), after.get(key), key)]
    return [] if before == after else [f"{name}: {_plain(before)} → {_plain(after)}"]


def _plain(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def summary(entry: Data) -> str:
    if "after" not in entry:
        return ", ".join(f"{name}: {_plain(value)[:60]}" for name, value in entry.items())
    changed = changes(entry["before"], entry["after"]) if entry["before"] else ["added"]
    return f"{entry['id']}: {', '.join(changed)}"


@admin.register(HouseEvent)
class HouseEventAdmin(PageAdmin[HouseEvent]):
    readers = (Role.AUDITOR,)
    list_display = ["seq", "time", "kind", "subject", "by", "what"]
    list_filter = ["kind"]
    ordering = ["-seq"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[HouseEvent]:
        return super().get_queryset(request).filter(stream=HOUSE_STREAM)

    @admin.display
    def by(self, event: HouseEvent) -> str:
        record = _record(event)
        return People([record]).name(record.by)

    @admin.display
    def what(self, event: HouseEvent) -> str:
        return summary(_record(event).entry)

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        event = self.row(request, id)
        rows = [[name, _plain(value)] for name, value in _record(event).entry.items()]
        facts = Section(event.kind, (), [["Time", event.time], ["By", self.by(event)], *rows])
        return self.render(request, "report", title=str(event), sections=[facts])


def _record(event: HouseEvent) -> Record:
    return decode(bytes(event.body))
