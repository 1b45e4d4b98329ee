"""The daily job, which is the one that spans the capabilities."""

from datetime import datetime, timedelta
from functools import partial

from django.core.management import call_command
from django.db.models import Q
from django.utils import timezone

from audit.core import resending
from audit.core.jobs import runner, scheduled
from audit.integrity.verifying import daily as daily_check
from audit.models import Job
from audit.reports import mailing
from audit.shifts import reconciling
from tables.edges import store as edge_store
from tables.floor.house import saving
from tables.models import House

_AGAIN_AFTER = timedelta(hours=1)


@scheduled.task("audit.daily", first=7.5, every=60)
def daily() -> None:
    """What is done once in each gaming day, as soon as it is time and the house is running."""
    now = timezone.now()
    saving.lower_to_caps(now=now)
    scheduled.run(mailing.JOB, partial(mailing.send, now), partial(mailing.is_due, now))
    scheduled.run("tidy", _tidy, partial(_is_due, "tidy", now))
    scheduled.run("verify", partial(_verify, now), partial(_is_due, "verify", now))


def _is_due(job: str, now: datetime) -> bool:
    house = House.current()
    today = Job.objects.filter(name=job, ran__gte=house.start_of(house.gaming_day(now)))
    return not today.filter(Q(error="") | Q(ran__gt=now - _AGAIN_AFTER)).exists()


def _tidy() -> None:
    call_command("clearsessions")
    runner.tidy()
    resending.forget_old_forms()
    edge_store.tidy()
    reconciling.look_again()


def _verify(now: datetime) -> None:
    if faults := daily_check.faults(House.current().gaming_day(now)):
        raise scheduled.Failed("\n".join(faults[:20]))
