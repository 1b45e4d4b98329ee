"""Amounts and dates as a count room's spreadsheet writes them. Nothing doubtful is guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _

from tables.blackjack.refusals import Malformed, quoted
from tables.files.spreadsheets import Number
from tables.models import House
from tables.wording.money import from_stored, readings

DATE = re.compile(r"(\d{1,4})[-./] ?(\d{1,2})[-./] ?(\d{1,4})\.?([ T]0?0:00(:00)?)?")


class Amounts:
    """Reads a column, in which one amount may show what the others' commas mean."""

    def __init__(self, column: Iterable[str]) -> None:
        meanings = [readings(cell) for cell in column if not isinstance(cell, Number)]
        self.marks = {mark for each in meanings if len(each) == 1 for mark in each}

    def read(self, cell: str) -> int:
        found = {".": str(cell)} if isinstance(cell, Number) else readings(cell)
        if len(self.marks) == 1 and self.marks <= set(found) and not isinstance(cell, Number):
            found = {mark: found[mark] for mark in self.marks}
        if not found:
            raise Malformed(
                _("{cell} is not an amount of {currency}.").format(
                    cell=quoted(cell), currency=House.current().currency
                )
            )
        if len(set(found.values())) > 1:
            raise Malformed(
                _("{cell} can be read in two ways. Write it with no grouping.").format(
                    cell=quoted(cell)
                )
            )
        return from_stored(found.popitem()[1])


def day(cell: str) -> date:
    found = DATE.fullmatch(cell)
    days = set()
    if found:
        a, b, c = (int(part) for part in found.groups()[:3])
        orders = [(a, b, c)] if a > 999 else [(c, b, a)] + [(c, a, b)] * ("." not in cell)
        for year, month, number in orders:
            with suppress(ValueError):
                days |= {date(year, month, number)} if year > 999 else set()
    if len(days) != 1:
        cause = (
            _("{cell} can be read in two ways. Write it like 2027-01-31.")
            if days
            else _("{cell} is not a date. Write it like 2027-01-31.")
        )
        raise Malformed(cause.format(cell=quoted(cell)))
    return days.pop()
