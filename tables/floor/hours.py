"""A venue's terms, such as its opening hours and its licence, as a table's stream stores them."""

import re
from datetime import date, datetime, time, timedelta
from typing import Self

import msgspec

from tables.floor.row_facts import from_columns
from tables.models import House, Venue
from tables.models.venue import DAYS

TO_COUNT = timedelta(minutes=30)  # a shift may open this early and close this late, with no play
_CLOCK = r"([01]?[0-9]|2[0-4])(?:[:.]?([0-5][0-9]))?"
_SPAN = re.compile(rf"{_CLOCK}\s*[-\u2013\u2014]\s*{_CLOCK}")


def span(typed: str) -> str | None:
    """Return typed hours such as 19-1 as 19:00-01:00, or None if they cannot be read."""
    if parts := _SPAN.fullmatch(typed.strip()):
        opens, closes = ((int(parts[n]) % 24, int(parts[n + 1] or 0)) for n in (1, 3))
        return "{:02}:{:02}-{:02}:{:02}".format(*opens, *closes)
    return None


class VenueTerms(msgspec.Struct, omit_defaults=True):
    """A venue's settings that its tables' streams store, each from the column of its name."""

    hours: list[str] = []  # from Monday. With none at all, it is always open.
    licensed_from: date | None = None
    licensed_until: date | None = None

    @classmethod
    def of(cls, venue: Venue) -> Self:
        hours = [getattr(venue, day) for day in DAYS]
        return from_columns(cls, venue, hours=hours if any(hours) else [])

    def is_licensed(self, moment: datetime) -> bool:
        day = House.current().gaming_day(moment)
        return (self.licensed_from or day) <= day <= (self.licensed_until or day)

    def is_open(self, moment: datetime, grace: timedelta = timedelta(0)) -> bool:
        zone = House.current().zone
        for offset in (-1, 0, 1) if self.hours else ():
            day = moment.astimezone(zone).date() + timedelta(days=offset)
            if written := self.hours[day.weekday()]:
                opens, closes = map(time.fromisoformat, written.split("-"))
                first = datetime.combine(day, opens, zone)
                last = datetime.combine(day + timedelta(days=closes <= opens), closes, zone)
                # Timestamps, since two times in one zone compare by the wall clock.
                ends = (first - grace).timestamp(), (last + grace).timestamp()
                if ends[0] <= moment.timestamp() <= ends[1]:
                    return True
        return not self.hours
