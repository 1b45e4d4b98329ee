"""The gaming days that a report is for, and perhaps one named shift of each."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from babel.dates import format_skeleton
from django.db.models import BooleanField, F, Func, Q, Value
from django.utils.translation import gettext_lazy

from audit.core.documents.document import shown
from tables.models import House, Policy, TableScope
from tables.wording.money import locale

NAMED = {
    "day": gettext_lazy("Day shift"),
    "swing": gettext_lazy("Swing shift"),
    "night": gettext_lazy("Night shift"),
}


def month_after(day: date) -> date:
    """Return the first day of the next month."""
    return (day.replace(day=1) + timedelta(days=31)).replace(day=1)


def month_name(day: date) -> str:
    if language := locale():
        return format_skeleton("yMMMM", datetime.combine(day, time(12), UTC), locale=language)
    return f"{day:%Y-%m}"


class _Within(Func):
    template, arg_joiner = "(%(expressions)s::tstzmultirange)", " <@ "
    output_field = BooleanField()


class Period(NamedTuple):
    first: date
    last: date
    named: str = ""
    scope: TableScope = TableScope()
    where: str = ""  # those tables in words, unless they are the whole house
    chosen: str = ""  # the query string that chose them, as in "venue=2"

    def on(self, day: date) -> "Period":
        return self._replace(first=day, last=day)

    @property
    def query(self) -> str:
        """The query string that asks a report for this period."""
        parts = f"first={self.first}&last={self.last}", self.named and f"shift={self.named}"
        return "&".join(filter(None, [*parts, self.chosen]))

    @property
    def shifts(self) -> Q:
        """A filter for any model that has a shift's `table`, `gaming_day` and `opened`."""
        days = Q(gaming_day__range=(self.first, self.last)) & self.scope.by()
        if not self.named:
            return days
        house, policy = House.current(), Policy.objects.get()
        starts = [house.day_starts, policy.swing_starts, policy.night_starts, house.day_starts]
        start, end = starts[list(NAMED).index(self.named) :][:2]
        # Worked out here, since PostgreSQL takes some zones' names, such as CET, for fixed offsets.
        spans = [
            f"[{datetime.combine(day, start, house.zone)},"
            f"{datetime.combine(day + timedelta(days=end <= start), end, house.zone)})"
            for count in range(-1, (self.last - self.first).days + 2)
            for day in [self.first + timedelta(days=count)]
        ]
        return days & Q(_Within(F("opened"), Value(f"{{{','.join(spans)}}}")))

    def is_month(self, first: date) -> bool:
        """Return whether it is the whole of the month that begins on this day, and no more."""
        days = self.first, self.last + timedelta(days=1)
        return not self.named and days == (first, month_after(first))

    @property
    def moments(self) -> tuple[datetime, datetime]:
        house = House.current()
        return house.start_of(self.first), house.start_of(self.last + timedelta(days=1))

    @property
    def subtitle(self) -> str:
        house = House.current()
        days = " \u2013 ".join(map(shown, sorted({self.first, self.last})))
        return " · ".join(
            filter(
                None, [house.name, self.where, days, str(NAMED.get(self.named, "")), house.currency]
            )
        )

    @property
    def file_name(self) -> str:
        return "-".join(filter(None, [*map(str, sorted({self.first, self.last})), self.named]))
