"""A month of gaming days."""

import re
from datetime import date, timedelta
from typing import NamedTuple, Self

from django.utils import timezone

from audit.core.period import month_name
from tables.models import House


class Month(NamedTuple):
    year: int
    number: int

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.year, day.month)

    @classmethod
    def current(cls) -> Self:
        return cls.of(House.current().gaming_day(timezone.now()))

    @classmethod
    def parse(cls, text: str) -> Self | None:
        parts = re.fullmatch(r"(2[0-9]{3})-(0?[1-9]|1[0-2])", text.strip())
        return cls(int(parts[1]), int(parts[2])) if parts else None

    def __str__(self) -> str:
        return f"{self.year}-{self.number:02}"

    def later(self, months: int) -> "Month":
        year, number = divmod(12 * self.year + self.number - 1 + months, 12)
        return Month(year, number + 1)

    @property
    def first(self) -> date:
        return date(self.year, self.number, 1)

    @property
    def last(self) -> date:
        return self.later(1).first - timedelta(days=1)

    @property
    def name(self) -> str:
        return month_name(self.first)
