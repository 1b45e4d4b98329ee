"""Shifts and their reports."""

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from audit.admin.base import PageAdmin
from audit.exports import download
from audit.models import Report, Shift
from audit.reports import reconciling, shift
from tables.models import Role
from tables.money import text_money


def _downloads(report: int) -> str:
    url = reverse("admin:audit_report_change", args=[report])
    links = [(url, format, format.upper()) for format in download.FORMATS]
    return format_html_join(" ", '<a href="{}?format={}">{}</a>', links)


def _rounds_url(shift: int) -> str:
    return f"{reverse('admin:audit_round_changelist')}?shift={shift}"


@admin.register(Shift)
class ShiftAdmin(PageAdmin[Shift]):
    readers = (Role.MANAGER, Role.AUDITOR)
    list_display = ["id", "table", "gaming_day", "opened", "closed", "rounds", "report"]
    list_filter = ["gaming_day", "table"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Shift]:
        newest = Report.objects.filter(shift=OuterRef("id")).order_by("-version").values("id")
        return super().get_queryset(request).annotate(report_id=Subquery(newest[:1]))

    @admin.display
    def rounds(self, row: Shift) -> str:
        return format_html('<a href="{}">Rounds</a>', _rounds_url(row.id))

    @admin.display
    def report(self, row: Shift) -> str:
        if report := getattr(row, "report_id", None):
            return _downloads(report)
        return "Being reconciled" if row.closed else "Still open"

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        row = self.row(request, id)
        if report := reconciling.latest(row.id):
            return redirect("admin:audit_report_change", report.pk)
        return redirect(_rounds_url(row.id))


@admin.register(Report)
class ReportAdmin(PageAdmin[Report]):
    readers = (Role.MANAGER, Role.AUDITOR)
    list_display = ["__str__", "gaming_day", "rounds", "hand_win", "mismatches", "downloads"]
    list_filter = ["gaming_day", "table"]

    @admin.display
    def rounds(self, report: Report) -> int:
        return int(report.figures["rounds"])

    @admin.display
    def hand_win(self, report: Report) -> str:
        return text_money(report.figures["hand_win"])

    @admin.display
    def downloads(self, report: Report) -> str:
        return _downloads(report.pk)

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        document = shift.document(self.row(request, id))
        if (format := request.GET.get("format")) in download.FORMATS:
            return download.download(document, format, request.user.pk)
        return self.render(
            request,
            "report",
            title=document.title,
            sections=document.sections,
            formats=download.FORMATS,
        )
