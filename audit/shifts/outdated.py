"""Shifts that have been amended since their reports were made, before the worker gets to them."""

from django.db.models import Q
from more_itertools import spy

from audit.core import indexing
from audit.core.report_view import PeriodReportView, TooLong
from audit.models import Result, Shift
from audit.shifts import reconciling
from tables.floor.tray.ledger import Ledger

WHILE_A_PAGE_WAITS = 3  # shifts, each of which may take a second


def update_results(wanted: Q, *, for_a_page: bool = False) -> None:
    """Reconcile now whatever would give these shifts an old figure, through a shared box too.

    For a page, raise TooLong if there are many, as after the count room's file.
    """
    indexing.keep_up()
    outdated = reconciling.shifts_due().filter(pk__in=Result.objects.values("shift"))
    own = Shift.objects.filter(wanted)
    # The newest first, since the worker begins with the oldest.
    near = outdated.filter(table__in=own.values("table")).reverse().values_list("id", flat=True)
    found = (id for id in near if own.filter(pk__in=[id, *Ledger.of(id).covers]).exists())
    first, needed = spy(found, WHILE_A_PAGE_WAITS + 1)
    if for_a_page and len(first) > WHILE_A_PAGE_WAITS:
        raise TooLong
    for id in needed:
        if outdated.filter(pk=id).exists():
            reconciling.reconcile(id)


class ReportOnShifts(PeriodReportView):
    """A report whose files wait for the figures of any shift that has been amended."""

    def prepare(self) -> None:
        update_results(self.period.shifts, for_a_page=self.is_page)
