"""Finding the table that a count's row names, and the shifts whose drop it is."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from audit.cage import repeats
from audit.core.imports import dates
from audit.core.period import Period
from audit.models import Shift
from tables.errors import Malformed, quoted
from tables.files.cells import folded, identifier
from tables.models import House, Table
from tables.models.game import game_name

_SHIFT_NAMES = {
    folded(word): name
    for name, words in {
        "day": "day days dag nappal nappali délelőtt délelőtti نهار نهارية صباحية",
        "swing": "swing evening kväll kvälls este esti délután délutáni مساء مسائية",
        "night": "night nights graveyard grave natt éjszaka éjszakai ليل ليلية",
    }.items()
    for word in words.split()
}


class Tables:
    def __init__(self) -> None:
        games = dict(Table.objects.order_by("code").values_list("code", "game"))
        self.codes = list(games)
        self._alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for code, game in games.items():
            number = _parts(code)[1:]  # so that Roulette 1 is AR1, as Blackjack 1 is BJ1
            by_game = [(*_parts(name), *number) for name in (game, game_name(game))] if game else []
            for parts in {_parts(code), *by_game}:
                self._alike[parts].append(code)

    def named(self, cell: str) -> str | None:
        """Return the code of the one table that a cell names."""
        alike, code = self._alike.get(_parts(cell), []), cell.replace(" ", "").upper()
        return code if code in alike else alike[0] if len(alike) == 1 else None

    def resemble(self, cell: str) -> bool:
        """Return whether it looks meant for one of ours, as BJ9 and 9 do beside BJ1."""
        first, *_rest = _parts(cell) or ["0"]
        return first.isdecimal() or any(parts[0] == first for parts in self._alike)


def _parts(name: str) -> tuple[str, ...]:
    """Return what BJ1, bj 1, BJ-01 and Blackjack 1 have in common."""
    text = re.sub(r"black ?jack", "bj", folded(identifier(name)))
    words = re.findall(r"[^\W\d_]+|\d{1,12}", text)
    return tuple(str(int(word)) if word.isdecimal() else word for word in words)


def shift_ids(cell: str) -> list[int]:
    numbers = re.split(r"[\s,;+&]+", re.sub(r"\.0+\b", "", cell).strip(" ,;+&"))
    fit = len(numbers) <= 30 and all(n.isdecimal() and len(n) <= 15 for n in numbers)
    return sorted({int(number) for number in numbers}) if fit else []


def gaming_days(cell: str, written: date) -> frozenset[date]:
    """Return a cell's day. A time in the small hours may also mean the gaming day before it."""
    house, time = House.current(), dates.time_in(cell)
    moment = time and datetime.combine(written, time, time.tzinfo or house.zone)
    return frozenset({written, house.gaming_day(moment) if moment else written})


class Shifts:
    """The shifts that a file can mean, read once for all its rows."""

    def __init__(self, tables: Collection[str], days: set[date], ids: set[int]) -> None:
        own = Shift.objects.filter(table__in=tables)
        last = own.filter(has_drop=True).order_by("table", "-id").distinct("table").values("id")
        fitting = Q(has_drop=False) | Q(gaming_day__in=days) | Q(pk__in=ids) | Q(pk__in=last)
        shifts = list(own.filter(fitting).order_by("id"))
        self.counted = repeats.cash_of([shift.pk for shift in shifts])
        self._by_id = {shift.pk: shift for shift in shifts}
        self._by_day: dict[str, dict[date, list[Shift]]] = defaultdict(dict)
        for shift in (shift for shift in shifts if shift.closed):
            self._by_day[shift.table].setdefault(shift.gaming_day, []).append(shift)
        self._named: dict[Period, set[int]] = {}

    def of(self, table: str, days: frozenset[date], cell: str, cash: int) -> list[Shift]:
        """Return the shifts that wait for this drop, or else those that have it already.

        `cell` is from the column Shift. It may be empty, and so may `days`.
        """
        ids = shift_ids(cell)
        fitting = self._numbered(table, days, ids) if ids else self._of_days(table, days, cell)
        waiting = [shift for shift in fitting if shift.pk not in self.counted]
        if waiting and not (ids and waiting != fitting):
            if not ids and len({shift.gaming_day for shift in waiting}) > 1:
                message = _(
                    "{table} has shifts of several days waiting. Give the shift, or the gaming "
                    "day with no time."
                )
                raise Malformed(message.format(table=table))
            return waiting
        counted = [shift for shift in fitting if shift.pk in self.counted]
        counted = counted if ids or days else counted[-1:]
        if not waiting and (same := [s for s in counted if cash in self.counted[s.pk]]):
            return same
        if counted and (ids or days):
            raise Malformed(_("Shift {shift} has its drop already.").format(shift=counted[0].pk))
        raise Malformed(_("{table} has no such shift waiting for its drop.").format(table=table))

    def _numbered(self, table: str, days: frozenset[date], ids: list[int]) -> list[Shift]:
        found = [self._by_id[id] for id in ids if id in self._by_id]
        fit = all(each.table == table and (not days or each.gaming_day in days) for each in found)
        for shift in found if fit else ():
            if not shift.closed:
                raise Malformed(_("Shift {shift} is still open.").format(shift=shift.pk))
        return found if fit and len(found) == len(ids) else []

    def _of_days(self, table: str, days: frozenset[date], cell: str) -> list[Shift]:
        word = re.sub(r"shift|skift|pass|muszak|(ال)?وردية", "", folded(cell)).strip()
        named = _SHIFT_NAMES.get(word.removeprefix("ال"))  # which is Arabic's article
        if cell and not (days and named):
            message = _(
                "{cell} names no one shift. Give its number, or day, swing or night and a Date."
            )
            raise Malformed(message.format(cell=quoted(cell)))
        own = self._by_day[table]
        shifts = (shift for day in sorted(days or own) for shift in own.get(day, []))
        return [shift for shift in shifts if not named or self._is(shift, named)]

    def _is(self, shift: Shift, named: str) -> bool:
        period = Period(shift.gaming_day, shift.gaming_day, named)
        if period not in self._named:
            self._named[period] = {
                *Shift.objects.filter(period.shifts).values_list("id", flat=True)
            }
        return shift.pk in self._named[period]
