"""The lists of shifts and of their reports."""

from decimal import Decimal

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.admin import ByDayAndTableAdmin
from audit.core.documents import download
from audit.core.documents.document import not_applicable, shown
from audit.models import Report, Shift
from audit.shifts.cells import hand_win_cell
from audit.shifts.stored import figures_of
from audit.shifts.views.report import READERS
from tables.models import House
from tables.wording.labels import FIGURES


@admin.register(Shift)
class ShiftAdmin(ByDayAndTableAdmin[Shift]):
    readers, page = READERS, "shift"
    list_display = ["named", "table", "gaming_day", "opened", "ended", "rounds", "won"]
    figures = ("rounds", "won")
    ordering = ["-gaming_day", "-id"]

    @admin.display(description=gettext_lazy("Shift"), ordering="id")
    def named(self, row: Shift) -> str:
        return _("Shift {shift}").format(shift=row.pk)

    @admin.display(description=gettext_lazy("Closed"))
    def ended(self, row: Shift) -> object:
        overdue = row.gaming_day < House.current().gaming_day(timezone.now())
        return row.closed or (
            "⚠ " + _("Still open after its gaming day") if overdue else _("Still open")
        )

    @admin.display(description=FIGURES["hand_win"])
    def won(self, row: Shift) -> str:
        return shown(hand_win_cell(row))


@admin.register(Report)
class ReportAdmin(ByDayAndTableAdmin[Report]):
    readers, page = READERS, "shift-report"
    list_display = ["named", "gaming_day", "hand_win", "win", "net_variance", "downloads"]
    figures = ("hand_win", "win", "net_variance")
    ordering = ["-gaming_day", "-shift", "-version"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return super().get_queryset(request).defer("rounds")

    @admin.display(description=gettext_lazy("Report"))
    def named(self, report: Report) -> str:
        name = _("{table}, shift {shift}, version {version}")
        return name.format(table=report.table, shift=report.shift, version=report.version)

    @admin.display(description=FIGURES["hand_win"])
    def hand_win(self, report: Report) -> str:
        return _figure(report, "hand_win")

    @admin.display(description=FIGURES["win"])
    def win(self, report: Report) -> str:
        return _figure(report, "win")

    @admin.display(description=FIGURES["net_variance"])
    def net_variance(self, report: Report) -> str:
        return _figure(report, "net_variance")

    @admin.display(description=gettext_lazy("Downloads"))
    def downloads(self, report: Report) -> str:
        url = reverse("shift-report", args=[report.pk])
        links = [(url, format, format.upper()) for format in download.FORMATS]
        return format_html_join(" ", '<a href="{}?format={}">{}</a>', links)


def _figure(report: Report, name: str) -> str:
    figures = figures_of(report)
    if name in figures.lacking:
        return not_applicable()
    if amount := getattr(figures, name):
        return shown(Decimal(amount))
    return _("shared") if figures.shared_drop else _("not counted")
