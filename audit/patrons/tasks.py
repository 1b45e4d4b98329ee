"""The job that watches patrons."""

from celery import shared_task
from django.utils import timezone

from audit.jobs import running
from audit.patrons import alerts, cases, cash
from audit.search import indexing


@shared_task(name="audit.patrons")
def watch() -> None:
    running.run(cases.JOB, _watch)


def _watch() -> None:
    looked = cases.last_looked()
    if looked is None or timezone.now() - looked > cash.LATELY / 2:
        indexing.catch_up()  # a payment that this run missed would be too old for the next
    alerts.turn_away_the_excluded(timezone.now())
    cases.open_what_is_due(timezone.now())
