"""The house's stream: who changed, signed in to or exported what."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.admin.base import PageAdmin
from audit.exports.document import Document, Section
from audit.exports.people import NOTE_FIELDS, People
from audit.models import HouseEvent
from tables.floor.house.descriptions import changes, plain
from tables.models import HOUSE_STREAM, Role
from tables.records.envelope import Record, decode
from tables.records.payloads import describe


def _fields(record: Record) -> list[tuple[str, str]]:
    text, parts = People([record]).text, record.entry.items()
    return [(name, text(value) if name in NOTE_FIELDS else plain(value)) for name, value in parts]


def summary(record: Record) -> str:
    entry = record.entry
    if "after" not in entry:
        return ", ".join(f"{name}: {value[:60]}" for name, value in _fields(record))
    changed = changes(entry["before"], entry["after"]) if entry["before"] else ["added"]
    return f"{entry['id']}: {', '.join(changed)}"


@admin.register(HouseEvent)
class HouseEventAdmin(PageAdmin[HouseEvent]):
    readers = (Role.AUDITOR,)
    list_display = ["seq", "time", "kind", "subject", "by", "what", "details"]
    list_filter = ["kind"]
    ordering = ["-seq"]
    show_full_result_count = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[HouseEvent]:
        return super().get_queryset(request).filter(stream=HOUSE_STREAM)

    @admin.display(description=gettext_lazy("By"))
    def by(self, event: HouseEvent) -> str:
        record = _record(event)
        return People([record]).name(record.by)

    @admin.display(description=gettext_lazy("What"))
    def what(self, event: HouseEvent) -> str:
        record = _record(event)
        return describe(record.kind, record.entry)

    @admin.display(description=gettext_lazy("Details"))
    def details(self, event: HouseEvent) -> str:
        return summary(_record(event))

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        event = self.row(request, id)
        rows = _fields(_record(event))
        facts = Section(
            self.what(event), (), [[_("Time"), event.time], [_("By"), self.by(event)], *rows]
        )
        return self.render(
            request, "audit/report", title=str(event), document=Document("", "", "", [facts])
        )


def _record(event: HouseEvent) -> Record:
    return decode(bytes(event.body))
