"""Finding the table that a row names, and the shifts whose drop it is."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from django.utils.translation import gettext as _

from audit.cage import columns, dates
from audit.core.period import Period
from audit.models import Shift
from tables.errors import Malformed, quoted
from tables.files.cells import folded
from tables.files.spreadsheets import Line
from tables.models import Table

_OTHER_GAMES = re.compile(
    r"(r|ar|fr|rl|ro|rou|rlt|ba|bac|bacc|mb|pb|pk|cr)\b|.*\b(roulette?|rulett|روليت|baccarat|bakkara|punto|"
    r"poker|holdem|craps|dice|sic ?bo|pai ?gow)\b"
)


def _parts(name: str) -> tuple[str, ...]:
    """BJ1, bj 1, BJ-01 and Blackjack 1 have the same."""
    words = re.findall(r"[^\W\d_]+|\d{1,12}", re.sub(r"black ?jack", "bj", folded(name)))
    return tuple(str(int(word)) if word.isdecimal() else word for word in words)


def is_other_game(name: str) -> bool:
    return bool(_OTHER_GAMES.match(" ".join(_parts(name))))


class Tables:
    def __init__(self) -> None:
        self._alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._codes = set(Table.objects.values_list("code", flat=True))
        for code in sorted(self._codes):
            self._alike[_parts(code)].append(code)
        self._beginnings = {parts[0] for parts in self._alike}

    def named(self, cell: str) -> list[str]:
        code = re.sub(r"\s", "", cell).upper()
        return [code] if code in self._codes else self._alike.get(_parts(cell), [])

    def resemble(self, cell: str) -> bool:
        """Whether it looks meant for one of ours, as BJ9 and 9 do beside BJ1, and MD3 does not."""
        first, *_rest = _parts(cell) or ["0"]
        return first.isdecimal() or first in self._beginnings


def shift_ids(cell: str) -> list[int]:
    numbers = re.split(r"[\s,;+&]+", re.sub(r"\.0+\b", "", cell).strip(" ,;+&"))
    fit = len(numbers) <= 30 and all(n.isdecimal() and len(n) <= 15 for n in numbers)
    return [int(number) for number in numbers] if fit else []


class Shifts:
    """The shifts that a file can mean, read once for all its rows."""

    def __init__(self, lines: Iterable[Line]) -> None:
        ids = {id for line in lines for id in shift_ids(line.cells.get("shift", ""))}
        self._by_id = Shift.objects.in_bulk(ids)
        self._waiting: dict[str, dict[date, list[Shift]]] = defaultdict(dict)
        for shift in Shift.objects.filter(has_drop=False, closed__isnull=False).order_by("id"):
            self._waiting[shift.table].setdefault(shift.gaming_day, []).append(shift)
        self._named: dict[Period, set[int]] = {}

    def of(self, table: str, day: str, shift: str) -> list[Shift]:
        """For a row's cells, of which the last two may be empty."""
        named, ids = columns.named_shift(shift), shift_ids(shift)
        if shift and not ids and not (day and named):
            message = _(
                "{cell} names no one shift. Give its number, or day, swing or night and a Date."
            )
            raise Malformed(message.format(cell=quoted(shift)))
        days = dates.gaming_days(day) if day else set()
        found = self._numbered(table, days, ids) if ids else self._of_a_day(table, day, days, named)
        if not found:
            raise Malformed(
                _("{table} has no such shift waiting for its drop.").format(table=table)
            )
        for each in found:
            if each.has_drop:
                raise Malformed(_("Shift {shift} has its drop already.").format(shift=each.pk))
            if not each.closed:
                raise Malformed(_("Shift {shift} is still open.").format(shift=each.pk))
        return found

    def _numbered(self, table: str, days: set[date], ids: list[int]) -> list[Shift]:
        found = [self._by_id[id] for id in sorted(set(ids)) if id in self._by_id]
        fit = all(each.table == table and (not days or each.gaming_day in days) for each in found)
        return found if fit and len(found) == len(set(ids)) else []

    def _of_a_day(self, table: str, cell: str, days: set[date], named: str) -> list[Shift]:
        waiting = self._waiting[table]
        if not days and len(waiting) > 1:
            message = _(
                "{table} has shifts of several days waiting. Add a column for the date or shift."
            )
            raise Malformed(message.format(table=table))
        each_day = [
            [shift for shift in waiting.get(day, []) if not named or self._is(shift, named)]
            for day in days or waiting
        ]
        found, *more = [shifts for shifts in each_day if shifts] or [[]]
        if more:
            message = _("{cell} may be in either of two gaming days. Write the day with no time.")
            raise Malformed(message.format(cell=quoted(cell)))
        return found

    def _is(self, shift: Shift, named: str) -> bool:
        period = Period(shift.gaming_day, shift.gaming_day, named)
        if period not in self._named:
            self._named[period] = set(
                Shift.objects.filter(period.shifts).values_list("id", flat=True)
            )
        return shift.pk in self._named[period]
