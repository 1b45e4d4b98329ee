"""Celery's jobs. Each may run twice, late or at the same time as itself."""

from celery import shared_task

from audit import following
from audit.reports import reconciling


@shared_task(name="audit.reconcile")
def reconcile(shift: int) -> None:
    reconciling.reconcile(shift)


@shared_task(name="audit.follow")
def follow() -> None:
    following.catch_up()


@shared_task(name="audit.sweep")
def sweep() -> None:
    """Do whatever a lost message left undone."""
    following.catch_up()
    for shift in reconciling.due().values_list("id", flat=True):
        reconciling.reconcile(shift)
