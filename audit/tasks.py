"""Celery's jobs. Each may run twice, late or at the same time as itself."""

from datetime import timedelta
from functools import partial
from threading import Semaphore

from celery import shared_task
from django.utils import timezone

from audit.jobs import running
from audit.models import Job
from audit.reports import mailing, reconciling
from audit.seals import sealer
from audit.search import indexing
from audit.verifying import whole
from tables.models import House

_BEAT = timedelta(seconds=10)
_reconcilers = Semaphore(2)


@shared_task(name="audit.reconcile")
def reconcile(shift: int) -> None:
    # When a whole floor closes at once, most shifts are left to the sweep, and sealing goes on.
    if not _reconcilers.acquire(blocking=False):
        return
    try:
        running.run(f"shift {shift}", partial(reconciling.reconcile, shift))
    finally:
        _reconcilers.release()
    Job.objects.filter(name=f"shift {shift}", error="").delete()  # only a failure is news


@shared_task(name="audit.follow")
def follow() -> None:
    indexing.catch_up()


@shared_task(name="audit.seal")
def seal() -> None:
    running.run("seal", sealer.seal)


@shared_task(name="audit.sweep")
def sweep() -> None:
    """Do whatever a lost message left undone."""
    indexing.catch_up()
    # A shift that keeps failing is tried again ever less often, up to every ten minutes.
    failed = Job.objects.filter(name__startswith="shift ", failures__gt=1)
    resting = {j.name for j in failed if timezone.now() < j.ran + min(j.failures, 60) * _BEAT}
    for shift in reconciling.due().values_list("id", flat=True):
        if f"shift {shift}" not in resting:
            reconcile(shift)


@shared_task(name="audit.daily")
def daily() -> None:
    """Mail and verify once in each gaming day, as soon as it is time and the house is running."""
    house, now = House.current(), timezone.now()
    if mailing.is_due(now):
        running.run(mailing.JOB, partial(mailing.send, now))
    began = house.start_of(house.gaming_day(now))
    if not Job.objects.filter(name="verify", ran__gte=began).exists():
        running.run("verify", _verify)


def _verify() -> None:
    if faults := whole.verify().faults:
        raise running.Failed("\n".join(faults[:20]))
