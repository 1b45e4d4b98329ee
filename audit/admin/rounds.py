"""Rounds, with their events."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from audit.admin.base import PageAdmin
from audit.models import Round
from tables.floor.hiding import fit_to_show
from tables.models import Role, Staff
from tables.money import money
from tables.trail import reader


@admin.register(Round)
class RoundAdmin(PageAdmin[Round]):
    readers = (Role.AUDITOR, Role.MANAGER, Role.SUPERVISOR)
    list_display = ["id", "began", "shift", "seats", "status", "house_win"]
    list_filter = ["table", "status"]
    search_fields = ["=id"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "shift" or super().lookup_allowed(lookup, value, request)

    @admin.display(description="hand win")
    def house_win(self, round: Round) -> str:
        return money(round.hand_win)

    def page(self, request: HttpRequest, row: Round) -> HttpResponse:
        links = reader.links(row.table, row.first_seq, row.last_seq)
        records = fit_to_show(link.record for link in links if link.record.subject == row.id)
        staff = Staff.objects.in_bulk({record.by for record in records})
        events = [(record, staff.get(record.by)) for record in records]
        return self.render(request, "round", title=f"Round {row.id}", events=events)
