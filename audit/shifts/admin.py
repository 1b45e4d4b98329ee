"""Shifts and their reports."""

from decimal import Decimal
from functools import partial

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core import views
from audit.core.admin import PageAdmin
from audit.core.documents import download
from audit.core.documents.document import LONG, shown
from audit.models import Report, Share, Shift
from audit.reports import luck, shift
from audit.reports.jobs import ShiftFile
from audit.shifts import reconciling, signing
from audit.shifts.stored import figures_of
from tables.errors import Refusal
from tables.models import House, Role
from tables.pages.base import holds, staff_of
from tables.pages.texts import LongTextField
from tables.wording.labels import FIGURES
from tables.wording.messages import message_of
from tables.wording.money import amount_of


@admin.register(Shift)
class ShiftAdmin(PageAdmin[Shift]):
    readers = (Role.MANAGER, Role.AUDITOR)
    table_column = "table"
    list_display = ["id", "table", "gaming_day", "opened", "ended", "rounds", "won"]
    list_filter = ["gaming_day", "table"]

    @admin.display(description=gettext_lazy("Closed"))
    def ended(self, row: Shift) -> object:
        overdue = row.gaming_day < House.current().gaming_day(timezone.now())
        return row.closed or (
            "⚠ " + _("Still open after its gaming day") if overdue else _("Still open")
        )

    @admin.display(description=FIGURES["hand_win"])
    def won(self, row: Shift) -> str:
        return shown(amount_of(row.hand_win))

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        row = self.row(request, id)
        if report := reconciling.latest(row.id):
            return redirect("admin:audit_report_change", report.pk)
        return redirect(f"{reverse('admin:audit_round_changelist')}?shift={row.id}")


class ExplanationForm(forms.Form):
    text = LongTextField(label=gettext_lazy("Explanation"), rows=2)


@admin.register(Report)
class ReportAdmin(PageAdmin[Report]):
    readers = (Role.MANAGER, Role.AUDITOR)
    takes_posts = True
    table_column = "table"
    list_display = ["named", "gaming_day", "hand_win", "win", "net_variance", "downloads"]
    list_filter = ["gaming_day", "table"]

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
        url = reverse("admin:audit_report_change", args=[report.pk])
        links = [(url, format, format.upper()) for format in download.FORMATS]
        return format_html_join(" ", '<a href="{}?format={}">{}</a>', links)

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        report, is_auditor = self.row(request, id), holds(request, Role.AUDITOR)
        explanation = ExplanationForm(request.POST if "text" in request.POST else None)
        if request.method == "POST" and self._step(request, report, explanation):
            return redirect(request.path)
        if (format := request.GET.get("format")) in download.FORMATS:
            if figures_of(report).rounds > LONG:
                return views.started(request, ShiftFile(report.pk, format))
            make = partial(shift.document, report, format)
            return download.download(make, format, request.user.pk)
        document, standing = shift.document(report), signing.Standing(report)
        obstacle = standing.obstacle(staff_of(request)) if is_auditor else None
        shares = Share.objects.filter(shift=report.shift)
        is_open = not (standing.signed or standing.is_replaced)
        is_wanted = is_open and standing.needs_explaining
        return self.render(
            request,
            "audit/shift",
            title=document.title,
            document=document,
            formats=download.FORMATS,
            versions=Report.objects.filter(shift=report.shift)
            .only("version")
            .exclude(pk=report.pk),
            explanation=explanation if is_wanted or explanation.is_bound else None,
            report=report,
            luck=luck.section(shares) if shares.exists() else None,
            unreviewed=standing.unreviewed,
            signs=is_auditor and is_open,
            obstacle=obstacle and message_of(obstacle),
        )

    def _step(self, request: HttpRequest, report: Report, explanation: ExplanationForm) -> bool:
        """Take the step. Return False if the explanation has to be shown again, with its error."""
        try:
            if "sign" in request.POST and holds(request, Role.AUDITOR):
                signing.sign_off(report, staff_of(request))
            elif "text" not in request.POST:
                raise PermissionDenied
            elif explanation.is_valid():
                signing.explain(report, staff_of(request), explanation.cleaned_data["text"])
            else:
                return False
        except Refusal as refusal:
            messages.error(request, message_of(refusal))
        return True


def _figure(report: Report, name: str) -> str:
    figures = figures_of(report)
    if amount := getattr(figures, name):
        return shown(Decimal(amount))
    return _("shared") if figures.shared_drop else _("not counted")
