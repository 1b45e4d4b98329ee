"""Celery's jobs that concern the whole installation."""

from functools import partial
from pathlib import Path

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from audit.jobs import running
from audit.models import Job
from casino import backups
from tables.models import House


@shared_task(name="casino.backup")
def backup() -> None:
    """Once in each gaming day, if the house has asked for it."""
    house = House.current()
    began = house.start_of(house.gaming_day(timezone.now()))
    if settings.BACKUPS and not Job.objects.filter(name="backup", succeeded__gte=began).exists():
        running.run("backup", partial(_rotate, Path(settings.BACKUPS)))


def _rotate(folder: Path) -> None:
    backups.make(folder)
    backups.prune(folder, settings.BACKUPS_KEPT)
