"""The gaming days that a report is for, and perhaps one named shift of each."""

from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from babel.dates import format_skeleton
from django.db.models import BooleanField, F, Func, Q, Value
from django.utils.translation import gettext, gettext_lazy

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
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def moved(self, steps: int) -> "Period":
        """Return the period so many after this one. Whole months move by months."""
        after = self.last + timedelta(days=1)
        if self.first.day != 1 or after.day != 1:
            by = timedelta(days=steps * self.days)
            return self._replace(first=self.first + by, last=self.last + by)
        start, end = (12 * day.year + day.month - 1 for day in (self.first, after))
        numbers = (number + steps * (end - start) for number in (start, end))
        first, after = (date(number // 12, number % 12 + 1, 1) for number in numbers)
        return self._replace(first=first, last=after - timedelta(days=1))

    def others(self, today: date) -> list[tuple[str, "Period"]]:
        """Return the periods that are one tap away, by name. A week begins on Monday."""
        sunday, ended = today - timedelta(today.isoweekday()), today - timedelta(today.day)
        return [
            (gettext("Previous"), self.moved(-1)),
            (gettext("Yesterday"), self.on(today - timedelta(days=1))),
            (gettext("Last week"), self._replace(first=sunday - timedelta(days=6), last=sunday)),
            (gettext("Last month"), self._replace(first=ended.replace(day=1), last=ended)),
            *[(gettext("Next"), self.moved(1))] * (self.last < today),
        ]

    @property
    def span(self) -> str:
        return " \u2013 ".join(map(shown, sorted({self.first, self.last})))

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
        parts = house.name, self.where, self.span, str(NAMED.get(self.named, "")), house.currency
        return " · ".join(filter(None, parts))

    @property
    def file_name(self) -> str:
        return "-".join(filter(None, [*map(str, sorted({self.first, self.last})), self.named]))
