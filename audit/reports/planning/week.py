"""The hours of the week, from 0 at midnight on Monday. They are shown under their gaming days."""

from collections.abc import Iterable, Mapping

from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Section
from tables.models import House

HOURS = 7 * 24


def _since_start(hour: int) -> int:
    return (hour - House.current().day_starts.hour) % HOURS


def in_order(hours: Iterable[int]) -> list[int]:
    return sorted(hours, key=_since_start)


def name_of(hour: int) -> str:
    """Return a name such as "Friday 02:00", which is in the night after Friday."""
    return f"{WEEKDAYS[_since_start(hour) // 24]} {hour % 24:02}:00"


def heat_map(title: str, figures: Mapping[int, Cell], note: str) -> Section:
    start, used = House.current().day_starts.hour, {hour % 24 for hour in figures}
    hours = [hour for hour in range(start, start + 24) if hour % 24 in used]
    rows: list[list[Cell]] = [
        [str(name), *(figures.get((24 * day + hour) % HOURS, "") for hour in hours)]
        for day, name in WEEKDAYS.items()
    ]
    columns = [_("Gaming day"), *(f"{hour % 24:02}" for hour in hours)]
    return Section(title, columns, rows if hours else [], note=note, is_shaded=True)
