"""Shifts that have been amended since their reports were made, before the worker gets to them."""

from django.db.models import Q

from audit.core import indexing
from audit.models import Result, Shift
from audit.shifts import reconciling
from tables.floor.tray.ledger import Ledger


def update_results(wanted: Q) -> None:
    """Reconcile now whatever would give these shifts an old figure, through a shared box too."""
    indexing.keep_up()
    outdated = reconciling.shifts_due().filter(pk__in=Result.objects.values("shift"))
    for id, table in outdated.values_list("id", "table"):
        own = Shift.objects.filter(wanted, table=table)
        if own.exists() and own.filter(pk__in=[id, *Ledger.of(id).covers]).exists():
            reconciling.reconcile(id)
