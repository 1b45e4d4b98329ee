"""The jobs that reconcile closed shifts."""

import time
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from threading import Semaphore

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from audit.core import indexing
from audit.core.jobs import scheduled
from audit.core.jobs.scheduled import INTERVAL
from audit.models import Job, Shift
from audit.shifts import reconciling
from tables import cores
from tables.floor.house import saving
from tables.models import Table
from tables.trail import locks

_reconcilers = Semaphore(2)
_AT_ONCE = 500


@shared_task(name="audit.reconcile")
def reconcile(shift: int) -> None:
    # When a whole floor closes at once, most shifts are left to the sweep, and sealing goes on.
    if not _reconcilers.acquire(blocking=False):
        return
    try:
        _run(reconciling.reconcile, shift)
    finally:
        _reconcilers.release()


@scheduled.task("audit.sweep", first=0)
def sweep() -> None:
    """Do whatever a lost message left undone."""
    with locks.alone("sweep", "1min") as ours:
        if ours:
            indexing.catch_up(INTERVAL.total_seconds())
            saving.tell_tables(INTERVAL.total_seconds())
            reconcile_what_is_due()
            time_what_is_due(INTERVAL.total_seconds() / 2)


def reconcile_what_is_due() -> None:
    for shift in _awake(reconciling.shifts_due()):
        reconcile(shift)
    reconciling.tick_off()


def rebuild(processes: int = 1) -> None:
    """Fill the search tables afresh. Other processes reconcile each table that is done."""

    def shifts() -> Iterator[int]:
        for table in Table.objects.order_by("code").values_list("code", flat=True):
            indexing.catch_up(only=table)
            yield from _awake(reconciling.shifts_due().filter(table=table))
        indexing.catch_up()

    indexing.forget()
    for _ in cores.each(reconcile, shifts(), processes, ahead=_AT_ONCE):
        pass
    reconcile_what_is_due()


def time_what_is_due(seconds: float) -> None:
    """Work out the missing hours and stints, for about this long. The next run goes on."""
    deadline = time.monotonic() + seconds
    for shift in _awake(reconciling.shifts_to_time()[:_AT_ONCE]):
        _run(reconciling.time_again, shift)
        if time.monotonic() > deadline:
            return


def _awake(shifts: QuerySet[Shift]) -> list[int]:
    """Return their ids. One that keeps failing rests ever longer, for ten minutes at most."""
    failed = Job.objects.filter(name__startswith="shift ", failures__gt=1)
    resting = {j.name for j in failed if timezone.now() < j.ran + min(j.failures, 60) * INTERVAL}
    return [id for id in shifts.values_list("id", flat=True) if f"shift {id}" not in resting]


def _run(work: Callable[[int], None], shift: int) -> None:
    scheduled.run(f"shift {shift}", partial(work, shift))
    Job.objects.filter(name=f"shift {shift}", error="").delete()  # only a failure is news


@scheduled.daily("results")
def find_lost_results(now: datetime) -> None:
    reconciling.look_again()
