"""The jobs that reconcile closed shifts."""

from datetime import datetime
from functools import partial
from threading import Semaphore

from celery import shared_task
from django.utils import timezone

from audit.core import indexing
from audit.core.jobs import scheduled
from audit.core.jobs.scheduled import INTERVAL
from audit.models import Job
from audit.shifts import reconciling
from tables.floor.house import saving
from tables.trail import locks

_reconcilers = Semaphore(2)


@shared_task(name="audit.reconcile")
def reconcile(shift: int) -> None:
    # When a whole floor closes at once, most shifts are left to the sweep, and sealing goes on.
    if not _reconcilers.acquire(blocking=False):
        return
    try:
        scheduled.run(f"shift {shift}", partial(reconciling.reconcile, shift))
    finally:
        _reconcilers.release()
    Job.objects.filter(name=f"shift {shift}", error="").delete()  # only a failure is news


@scheduled.task("audit.sweep", first=0)
def sweep() -> None:
    """Do whatever a lost message left undone."""
    with locks.alone("sweep", "1min") as ours:
        if ours:
            indexing.catch_up(INTERVAL.total_seconds())
            saving.tell_tables(INTERVAL.total_seconds())
            reconcile_what_is_due()


def reconcile_what_is_due() -> None:
    # A shift that keeps failing is tried again ever less often, up to every ten minutes.
    failed = Job.objects.filter(name__startswith="shift ", failures__gt=1)
    resting = {j.name for j in failed if timezone.now() < j.ran + min(j.failures, 60) * INTERVAL}
    for shift in reconciling.shifts_due().values_list("id", flat=True):
        if f"shift {shift}" not in resting:
            reconcile(shift)
    reconciling.tick_off()


@scheduled.daily("results")
def find_lost_results(now: datetime) -> None:
    reconciling.look_again()
