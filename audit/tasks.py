"""Celery's jobs. Each may run twice, late or on several hosts, and none waits for itself."""

from datetime import datetime, timedelta
from functools import partial
from threading import Semaphore

from celery import shared_task
from django.core.management import call_command
from django.db.models import Q
from django.utils import timezone

from audit.errands import doing
from audit.jobs import alerts, locks, running
from audit.models import Job
from audit.pages import resending
from audit.reports import mailing, reconciling
from audit.seals import sealer
from audit.search import indexing
from audit.verifying import daily as daily_check
from tables.edges import store as edge_store
from tables.floor.failover import breaks
from tables.floor.house import saving
from tables.models import House

_BEAT = timedelta(seconds=10)
_AGAIN_AFTER = timedelta(hours=1)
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
    with locks.alone("follow", "1min") as ours:
        if ours:
            indexing.catch_up(_BEAT.total_seconds())


@shared_task(name="audit.seal")
def seal() -> None:
    running.run("seal", sealer.seal, silence=sealer.SILENCE)


@shared_task(name="audit.sweep")
def sweep() -> None:
    """Do whatever a lost message left undone."""
    with locks.alone("sweep", "1min") as ours:
        if ours:
            indexing.catch_up(_BEAT.total_seconds())
            saving.tell_tables(_BEAT.total_seconds())
            reconcile_what_is_due()


def reconcile_what_is_due() -> None:
    # A shift that keeps failing is tried again ever less often, up to every ten minutes.
    failed = Job.objects.filter(name__startswith="shift ", failures__gt=1)
    resting = {j.name for j in failed if timezone.now() < j.ran + min(j.failures, 60) * _BEAT}
    for shift in reconciling.due().values_list("id", flat=True):
        if f"shift {shift}" not in resting:
            reconcile(shift)
    reconciling.tick_off()


@shared_task(name="audit.errands")
def errands() -> None:
    doing.do_all()


@shared_task(name="audit.edges")
def edges() -> None:
    with locks.alone("edges") as ours:
        if ours:
            edge_store.work_out_what_is_asked()


@shared_task(name="audit.watch")
def watch() -> None:
    """Notice a promotion or a restore, and mail what has gone wrong."""
    with locks.alone("watch") as ours:
        if ours:
            breaks.notice()
            running.run(alerts.JOB, alerts.send, alerts.are_due)


@shared_task(name="audit.daily")
def daily() -> None:
    """What is done once in each gaming day, as soon as it is time and the house is running."""
    now = timezone.now()
    saving.lower_to_caps(now=now)
    running.run(mailing.JOB, partial(mailing.send, now), partial(mailing.is_due, now))
    running.run("tidy", _tidy, partial(_is_due, "tidy", now))
    running.run("verify", partial(_verify, now), partial(_is_due, "verify", now))


def _is_due(job: str, now: datetime) -> bool:
    house = House.current()
    today = Job.objects.filter(name=job, ran__gte=house.start_of(house.gaming_day(now)))
    return not today.filter(Q(error="") | Q(ran__gt=now - _AGAIN_AFTER)).exists()


def _tidy() -> None:
    call_command("clearsessions")
    doing.tidy()
    resending.forget_old_forms()
    edge_store.tidy()
    reconciling.look_again()


def _verify(now: datetime) -> None:
    if faults := daily_check.faults(House.current().gaming_day(now)):
        raise running.Failed("\n".join(faults[:20]))
