"""Running a job so that it runs once at a time, and its failure shows in the admin."""

import logging
from collections.abc import Callable

from django.db.models import F
from django.utils import timezone

from audit.models import Job
from tables.trail import prepared

logger = logging.getLogger(__name__)


class Failed(Exception):
    """A job's own finding, which needs no traceback."""


def run(name: str, work: Callable[[], object]) -> None:
    [(ours,)] = prepared.run("SELECT pg_try_advisory_lock(hashtextextended(%s, 0))", [name])
    if not ours:
        return
    try:
        work()
    except Exception as error:
        own = isinstance(error, Failed)
        logger.error("The job '%s' failed: %s", name, error, exc_info=not own)
        cause = str(error) if own else f"{type(error).__name__}: {error}"
        Job.objects.update_or_create(
            name=name,
            defaults={"ran": timezone.now(), "error": cause, "failures": F("failures") + 1},
            create_defaults={"ran": timezone.now(), "error": cause, "failures": 1},
        )
    else:
        now = timezone.now()
        done = {"ran": now, "succeeded": now, "error": "", "failures": 0}
        Job.objects.update_or_create(name=name, defaults=done)
    finally:
        prepared.run("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", [name])
