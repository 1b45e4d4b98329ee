"""The house: one casino, one currency, one clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from django.db import models

_STAND_INS: list["House"] = []


class House(models.Model):
    """The one row that `pitbook init` writes.

    Decimals are stored, not looked up: currencies have been known to lose theirs, and the
    amounts in the trail must keep their meaning.
    """

    id = models.SmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=100)
    currency = models.CharField(max_length=3)
    decimals = models.PositiveSmallIntegerField()
    time_zone = models.CharField(max_length=64)
    day_starts = models.TimeField("gaming day starts")
    demo = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_house")]

    def __str__(self) -> str:
        return self.name

    @staticmethod
    @cache
    def current() -> "House":
        """Return the house. It is read once in each process, since its fields never change."""
        return _STAND_INS[-1] if _STAND_INS else House.objects.get()

    @staticmethod
    @contextmanager
    def standing_in(house: "House") -> Iterator[None]:
        """Make `current` return this house, for a command that reads a bundle with no database."""
        _STAND_INS.append(house)
        House.current.cache_clear()
        try:
            yield
        finally:
            _STAND_INS.pop()
            House.current.cache_clear()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, self.day_starts, self.zone)

    def gaming_day(self, moment: datetime) -> date:
        day = moment.astimezone(self.zone).date()
        # Timestamps, since two times in one zone compare by the wall clock, which can repeat.
        early = moment.timestamp() < self.start_of(day).timestamp()
        return day - timedelta(days=1) if early else day

    def last_showed(self, clock: time, now: datetime) -> datetime:
        """Return the last moment up to now at which the house's clocks showed this time."""
        today = now.astimezone(self.zone).date()
        moments = (
            datetime.combine(day, clock.replace(fold=fold), self.zone).astimezone(UTC)
            for day in (today - timedelta(days=1), today)
            for fold in (0, 1)
        )
        return max(moment for moment in moments if moment <= now)

    def repeats(self, moment: datetime) -> bool:
        """Return whether the house's clocks show this time twice, because they are put back."""
        local = moment.astimezone(self.zone)
        return local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset()

    def time_of_day(self, moment: datetime, timespec: str = "seconds") -> str:
        """Write a time as the house's clocks show it, with its UTC offset if they do so twice."""
        local = moment.astimezone(self.zone)
        shown = local if self.repeats(moment) else local.replace(tzinfo=None)
        return shown.isoformat(" ", timespec).partition(" ")[2]

    def minute_of(self, moment: datetime) -> str:
        return f"{moment.astimezone(self.zone).date()} {self.time_of_day(moment, 'minutes')}"
