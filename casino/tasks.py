"""Celery's jobs that concern the whole installation."""

from functools import partial
from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from audit.jobs import running
from audit.models import Job
from casino import backups
from casino.keeping.partial import clear_remains
from tables.models import House


@shared_task(name="casino.backup")
def backup() -> None:
    """Once in each gaming day, if the house has asked for it."""
    if settings.BACKUPS:
        clear_remains(Path(settings.BACKUPS))
        # It says nothing to the database for as long as the dump takes.
        running.run("backup", partial(_rotate, Path(settings.BACKUPS)), _is_due, silence="12h")


def _is_due() -> bool:
    house = House.current()
    began = house.start_of(house.gaming_day(timezone.now()))
    return not Job.objects.filter(name="backup", succeeded__gte=began).exists()


def _rotate(folder: Path) -> None:
    backups.make(folder)
    backups.prune(folder, settings.BACKUPS_KEPT)
