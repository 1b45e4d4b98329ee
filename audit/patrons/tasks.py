"""The job that watches patrons."""

from django.utils import timezone

from audit.core import indexing
from audit.core.jobs import scheduled
from audit.patrons import alerts, cases, cash


@scheduled.task("audit.patrons", first=1, every=4)
def watch() -> None:
    scheduled.run(cases.JOB, _watch)


def _watch() -> None:
    looked = cases.last_looked()
    if looked is None or timezone.now() - looked > cash.LATELY / 2:
        indexing.catch_up()  # a payment that this run missed would be too old for the next
    else:
        indexing.keep_up()
    alerts.turn_away_the_excluded(timezone.now())
    cases.open_what_is_due(timezone.now())
