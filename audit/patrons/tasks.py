"""The job that watches patrons."""

from celery import shared_task
from django.utils import timezone

from audit.jobs import locks
from audit.patrons import alerts, cash


@shared_task(name="audit.patrons")
def watch() -> None:
    with locks.alone("patrons") as ours:
        if ours:
            alerts.turn_away_the_excluded(timezone.now())
            cash.open_cases(timezone.now())
