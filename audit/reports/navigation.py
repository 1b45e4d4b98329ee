"""The reports for a period in the shell, and the morning's figures on a manager's first page."""

from collections.abc import Iterator
from datetime import date, timedelta
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from audit.core.documents.document import Cell
from audit.core.period import Period
from audit.core.report_view import PeriodReportView
from audit.core.shell.declarations import Column, Entry, Group, Panel, Task
from audit.reports import views
from audit.reports.usual import Comparison
from tables.models import House, Role, Table, Venue
from tables.pages.base import holds, scope_of

_RESULTS, _UNSIGNED_DAYS = reverse("reports"), reverse("inbox", query={"kind": "sign-off"})


def _entry(group: Group, order: int, report: type[PeriodReportView]) -> Entry:
    return Entry(group, order, report.title, reverse("report", args=[report.name]))


MENU = [
    Entry(Group.REPORTS, 5, views.MorningView.title, reverse("morning")),
    Entry(Group.REPORTS, 10, views.PitView.title, _RESULTS),
    _entry(Group.REPORTS, 30, views.YieldView),
    Entry(Group.REPORTS, 31, views.AdviceView.title, reverse("advice")),
    _entry(Group.OVERSIGHT, 40, views.ExceptionsView),
    _entry(Group.OVERSIGHT, 50, views.AccessView),
]
TASKS = [
    Task(_("See how yesterday went"), reverse("morning"), {Role.MANAGER: 1}),
    Task(_("Sign off a day's reports"), _UNSIGNED_DAYS, {Role.AUDITOR: 1}),
]


def panels(request: HttpRequest) -> Iterator[Panel]:
    if not holds(request, Role.MANAGER):
        return
    day = House.current().gaming_day(timezone.now()) - timedelta(days=1)
    compared = Comparison(Period(day, day, scope=scope_of(request)))
    if compared.day:
        yield Panel(10, "admin/reports/morning_panel.html", {"compared": compared}, "top")


def _results(column: Column, **narrower: object) -> str:
    """Return the address of the results for the page's own days and tables, narrowed further."""
    chosen = {name: column.request.GET.get(name) for name in ("shift", "venue", "table")}
    days = {"first": column.days.first, "last": column.days.last} if column.days else {}
    return f"{_RESULTS}?{urlencode(days | {k: v for k, v in chosen.items() if v} | narrower)}"


def _tables(column: Column) -> dict[Cell, str]:
    codes = Table.objects.filter(code__in=column.names).values_list("code", flat=True)
    if column.days and not column.request.GET.get("table"):
        return {code: _results(column, table=code) for code in codes}
    shifts = reverse("admin:audit_shift_changelist")
    return {code: f"{shifts}?table={code}" for code in codes}


def _venues(column: Column) -> dict[Cell, str]:
    venues = Venue.objects.filter(name__in=column.names)
    return {venue.name: _results(column, venue=venue.pk) for venue in venues}


def _days(column: Column) -> dict[Cell, str]:
    return {day: _results(column, first=day, last=day) for day in column.cells if type(day) is date}


COLUMNS = [
    *((heading, _tables) for heading in (_("Table"), _("Tables"), _("Where"))),
    (capfirst(_("venue")), _venues),
    (_("Gaming day"), _days),
]
