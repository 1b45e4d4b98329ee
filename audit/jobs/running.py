"""Running a job so that it runs once at a time, and its failure shows in the admin."""

import logging
from collections.abc import Callable

from click import ClickException
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext_noop

from audit.jobs import locks
from audit.models import Job

logger = logging.getLogger(__name__)

# It is shown in the place of an error that was not written for people, such as the database's.
UNEXPECTED = gettext_noop("The server's log says why.")


class Failed(Exception):
    """A job's own finding, which needs no traceback."""


def run(
    name: str,
    work: Callable[[], object],
    is_due: Callable[[], bool] = lambda: True,
    silence: str = "10min",
) -> bool:
    """Whether it ran. `is_due` is asked under the lock: another host may just have done it."""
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
        done = {"ran": now, "succeeded": now, "error": "", "failures": 0, "told": None}
        Job.objects.update_or_create(name=name, defaults=done)
