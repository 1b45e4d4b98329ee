"""The house's stream: who changed, signed in to or exported what."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from audit.admin.base import PageAdmin
from audit.exports.document import Document, Section
from audit.models import HouseEvent
from audit.people import People
from tables.floor.wording import changes, plain
from tables.models import HOUSE_STREAM, Role
from tables.trail.records import Data, Record, decode


def summary(entry: Data) -> str:
    if "after" not in entry:
        return ", ".join(f"{name}: {plain(value)[:60]}" for name, value in entry.items())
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
        rows = [[name, plain(value)] for name, value in _record(event).entry.items()]
        facts = Section(event.kind, (), [["Time", event.time], ["By", self.by(event)], *rows])
        return self.render(
            request, "report", title=str(event), document=Document("", "", "", [facts])
        )


def _record(event: HouseEvent) -> Record:
    return decode(bytes(event.body))
