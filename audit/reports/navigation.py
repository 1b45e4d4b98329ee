"""The reports for a period in the shell, and the morning's figures on a manager's first page."""

from collections.abc import Iterator
from datetime import timedelta

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from audit.core.period import Period
from audit.core.shell.declarations import Entry, Group, Panel, Task
from audit.reports import pit, views
from tables.models import House, Role
from tables.pages.base import holds, scope_of

_RESULTS = reverse("reports")


def _entry(group: Group, order: int, report: type[views.ReportOnPeriod]) -> Entry:
    return Entry(group, order, report.title, reverse("report", args=[report.name]))


MENU = [
    Entry(Group.REPORTS, 10, views.PitView.title, _RESULTS),
    _entry(Group.REPORTS, 30, views.FloorView),
    _entry(Group.REPORTS, 40, views.DealersView),
    _entry(Group.OVERSIGHT, 40, views.ExceptionsView),
    _entry(Group.OVERSIGHT, 50, views.AccessView),
]
TASKS = [
    Task(_("See today's win and drop"), _RESULTS, {Role.MANAGER: 1}),
    Task(_("Sign off a day's reports"), _RESULTS, {Role.AUDITOR: 1}),
]


def panels(request: HttpRequest) -> Iterator[Panel]:
    if not holds(request, Role.MANAGER):
        return
    day = House.current().gaming_day(timezone.now()) - timedelta(days=1)
    period = Period(day, day, scope=scope_of(request))
    if tables := pit.by_table(period):
        url = f"{_RESULTS}?{period.query}"
        headlines = [(label, figure, url) for label, figure in pit.headlines(tables)]
        yield Panel(10, "admin/audit/morning.html", {"day": day, "headlines": headlines}, "top")
