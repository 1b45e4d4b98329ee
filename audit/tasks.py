"""Celery's jobs. Each may run twice, late or at the same time as itself."""

from celery import shared_task
from django.utils import timezone

from audit import following, jobs
from audit.models import Job
from audit.reports import reconciling
from audit.seals import sealer
from audit.verifying import whole
from tables.models import House


@shared_task(name="audit.reconcile")
def reconcile(shift: int) -> None:
    reconciling.reconcile(shift)


@shared_task(name="audit.follow")
def follow() -> None:
    following.catch_up()


@shared_task(name="audit.seal")
def seal() -> None:
    jobs.run("seal", sealer.seal)


@shared_task(name="audit.sweep")
def sweep() -> None:
    """Do whatever a lost message left undone."""
    following.catch_up()
    for shift in reconciling.due().values_list("id", flat=True):
        reconciling.reconcile(shift)


@shared_task(name="audit.daily")
def daily() -> None:
    """Verify once in each gaming day, as soon after its start as the house is running."""
    house = House.current()
    began = house.start_of(house.gaming_day(timezone.now()))
    if not Job.objects.filter(name="verify", ran__gte=began).exists():
        jobs.run("verify", _verify)


def _verify() -> None:
    if faults := whole.verify().faults:
        raise jobs.Failed("\n".join(faults[:20]))
