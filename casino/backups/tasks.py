"""The job that makes the daily dump."""

from django.utils import timezone

from audit.core.jobs import scheduled
from audit.models import Job
from casino.backups import rotation
from casino.backups.partial import clear_remains
from tables.models import House


@scheduled.task("casino.backup", first=8.5, every=600)
def backup() -> None:
    """Make a dump, once in each gaming day."""
    clear_remains(rotation.place())
    # It says nothing to the database for as long as the dump takes.
    scheduled.run("backup", rotation.make_daily, _is_due, silence="12h")


def _is_due() -> bool:
    house = House.current()
    began = house.start_of(house.gaming_day(timezone.now()))
    return not Job.objects.filter(name="backup", succeeded__gte=began).exists()
