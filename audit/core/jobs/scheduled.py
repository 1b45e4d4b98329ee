"""Scheduled jobs. Each may run twice, late or on several hosts, and none waits for itself."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial

from celery import shared_task
from click import ClickException
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from audit.models import Job
from tables.models import House
from tables.trail import locks

logger = logging.getLogger(__name__)

INTERVAL = timedelta(seconds=10)
_AGAIN_AFTER = timedelta(hours=1)

# It is shown in the place of an error that was not written for people, such as the database's.
UNEXPECTED = gettext_noop("The server's log says why.")


# By the task's name, in seconds: how often, and when first. PITBOOK_JOB_SECONDS shortens both.
SCHEDULE: dict[str, tuple[float, float]] = {}


def task(
    name: str, *, first: float, every: float = 10
) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Make a function a Celery task that beat runs.

    Give each a `first` of its own. All at once, they would take a core from the tables.
    """
    SCHEDULE[name] = every, first
    return shared_task(name=name)


Daily = Callable[[datetime], object]
_DAILY: dict[str, tuple[Daily, Callable[[datetime], bool]]] = {}


def daily(name: str, is_due: Callable[[datetime], bool] | None = None) -> Callable[[Daily], Daily]:
    """Run a function once in each gaming day, and again after an hour if it fails."""

    def register(work: Daily) -> Daily:
        _DAILY[name] = work, is_due or partial(_is_due_today, name)
        return work

    return register


def run_daily(now: datetime) -> None:
    for name, (work, is_due) in sorted(_DAILY.items()):
        run(name, partial(work, now), partial(is_due, now))


def _is_due_today(name: str, now: datetime) -> bool:
    house = House.current()
    today = Job.objects.filter(name=name, ran__gte=house.start_of(house.gaming_day(now)))
    return not today.filter(Q(error="") | Q(ran__gt=now - _AGAIN_AFTER)).exists()


class Failed(Exception):
    """A job has found a problem. Its message is shown to people, with no traceback."""


def run(
    name: str,
    work: Callable[[], object],
    is_due: Callable[[], bool] = lambda: True,
    silence: str = "10min",
) -> bool:
    """Run a job unless it is running, note how it went, and return whether it ran.

    `is_due` is asked under the lock, since another host may just have done it.
    """
    with locks.alone(name, silence) as ours:
        if not (ours and is_due()):
            return False
        _record(name, work)
        return True


def _record(name: str, work: Callable[[], object]) -> None:
    try:
        work()
    except Exception as error:
        own = isinstance(error, Failed | ClickException | OSError)
        logger.error("The job '%s' failed: %s", name, error, exc_info=not own)
        cause = str(error) if own else UNEXPECTED
        Job.objects.update_or_create(
            name=name,
            defaults={"ran": timezone.now(), "error": cause, "failures": F("failures") + 1},
            create_defaults={"ran": timezone.now(), "error": cause, "failures": 1},
        )
    else:
        now = timezone.now()
        done = {"ran": now, "succeeded": now, "error": "", "failures": 0}
        Job.objects.update_or_create(name=name, defaults=done)
