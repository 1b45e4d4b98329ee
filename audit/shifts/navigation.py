"""Shifts in the shell."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import shown
from audit.core.shell.declarations import Entry, Group, Task
from audit.core.shell.links import first_open
from audit.core.shell.search import MOST, Found, Query
from audit.models import Shift
from tables.models import Role

MENU = [
    Entry.of_admin(Group.FLOOR, 40, Shift),
    Entry(
        Group.REPORTS, 25, gettext_lazy("Shift reports"), reverse("admin:audit_report_changelist")
    ),
    Entry(Group.OVERSIGHT, 10, gettext_lazy("Review"), reverse("review")),
]
TASKS = [
    Task(
        gettext_lazy("Accept or query a correction"),
        reverse("review"),
        {Role.SUPERVISOR: 2, Role.AUDITOR: 2},
    )
]


def search(query: Query) -> Iterator[Found]:
    """Find a shift by its number, or by its gaming day and perhaps its table."""
    shifts, (day, others) = Shift.objects.filter(query.scope.by()), query.day()
    if day:
        shifts = shifts.filter(gaming_day=day)
        shifts = shifts.filter(table__in=map(str.upper, others)) if others else shifts
    else:
        shifts = shifts.filter(pk=query.number("shift", _("Shift")) or 0)
    for shift in shifts[:MOST]:
        url = first_open(
            query.request,
            reverse("shift", args=[shift.pk]),
            reverse("tray", args=[shift.pk]),
            reverse("rounds", query={"shift": shift.pk}),
        )
        title = _("Table {table}, shift {shift}").format(table=shift.table, shift=shift.pk)
        yield Found(_("Shift"), title, url, shown(shift.opened))
