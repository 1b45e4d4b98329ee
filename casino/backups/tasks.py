"""The job that makes the daily dump."""

from django.utils import timezone

from audit.core.jobs import scheduled
from audit.models import Job
from casino.backups import rotation
from casino.backups.whole_folders import remove_abandoned
from tables.models import House


@scheduled.task("casino.backup", first=8.5, every=600)
def backup() -> None:
    """Make a dump, once in each gaming day."""
    remove_abandoned(rotation.location())
    # Its own connection is idle for as long as the dump takes.
    scheduled.run("backup", rotation.make_daily, _is_due, silence="12h")


def _is_due() -> bool:
    house = House.current()
    began = house.start_of(house.gaming_day(timezone.now()))
    return not Job.objects.filter(name="backup", succeeded__gte=began).exists()
