"""The gaming days that a report is for, and perhaps one named shift of each."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, TimeField
from django.db.models.functions import TruncTime
from django.db.models.lookups import GreaterThanOrEqual, LessThan
from django.utils.translation import gettext_lazy

from audit.exports.document import shown
from tables.models import House, Policy

NAMED = {
    "day": gettext_lazy("Day shift"),
    "swing": gettext_lazy("Swing shift"),
    "night": gettext_lazy("Night shift"),
}


class Period(NamedTuple):
    first: date
    last: date
    named: str = ""

    @property
    def shifts(self) -> Q:
        """For any table that has a shift's `gaming_day` and when it `opened`."""
        days = Q(gaming_day__range=(self.first, self.last))
        if not self.named:
            return days
        house, policy = House.current(), Policy.objects.get()
        starts = [house.day_starts, policy.swing_starts, policy.night_starts, house.day_starts]
        start, end = starts[list(NAMED).index(self.named) :][:2]
        opened = TruncTime("opened", TimeField(), tzinfo=house.zone)
        after, before = Q(GreaterThanOrEqual(opened, start)), Q(LessThan(opened, end))
        return days & (after & before if start < end else after | before)

    @property
    def moments(self) -> tuple[datetime, datetime]:
        house = House.current()
        return house.start_of(self.first), house.start_of(self.last + timedelta(days=1))

    @property
    def subtitle(self) -> str:
        house = House.current()
        days = " \u2013 ".join(map(shown, sorted({self.first, self.last})))
        return " · ".join(
            filter(None, [house.name, days, str(NAMED.get(self.named, "")), house.currency])
        )

    @property
    def file_name(self) -> str:
        return "-".join(filter(None, [*map(str, sorted({self.first, self.last})), self.named]))
