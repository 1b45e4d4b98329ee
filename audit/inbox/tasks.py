"""The jobs that keep the inbox up to date and send its messages."""

from threading import Semaphore

from celery import shared_task
from django.utils import timezone

from audit.core.jobs import scheduled
from audit.inbox import delivery, operators, updating
from tables.floor import job_requests

_senders = Semaphore(3)  # so that slow channels can never take the other jobs' threads


@scheduled.task("audit.inbox", first=2.5, every=4)
def update() -> None:
    scheduled.run(updating.JOB, lambda: updating.update(timezone.now()), silence="1min")
    if delivery.channels_due().exists() or operators.is_due():
        job_requests.request("audit.deliver")


@shared_task(name="audit.deliver")
def deliver() -> None:
    if not _senders.acquire(blocking=False):
        return
    try:
        delivery.send_all()
        scheduled.run(operators.JOB, operators.send, operators.is_due)
    finally:
        _senders.release()


scheduled.daily("messages")(delivery.tidy)
