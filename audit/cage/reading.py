"""Amounts and dates as a count room's spreadsheet writes them. Nothing doubtful is guessed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from babel.numbers import get_currency_symbol

from tables.blackjack.money import parse_amount
from tables.blackjack.refusals import Malformed, quoted
from tables.models import House
from tables.spreadsheets import Number

_DIGITS = {
    point: re.compile(
        rf"([0-9]+|[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}})+)(?:[{point}]([0-9]+))?"
    )
    for point, group in ((".", ","), (",", "."))
}


def _readings(text: str) -> dict[str, str]:
    """What a cell means with each decimal mark that could be its own."""
    house = House.current()
    signs = {
        house.currency,
        *(get_currency_symbol(house.currency, each) for each in ("en", "sv", "hu")),
    }
    for sign in sorted(signs, key=len, reverse=True):
        text = text.replace(sign, "")
    text = re.sub(r"\s+", " ", text.replace("\u2019", "'")).strip()
    matches = {point: pattern.fullmatch(text) for point, pattern in _DIGITS.items()}
    return {p: f"{re.sub('[^0-9]', '', m[1])}.{m[2] or 0}" for p, m in matches.items() if m}


class Amounts:
    """Reads a column, in which one amount may show what the others' commas mean."""

    def __init__(self, column: Iterable[str]) -> None:
        readings = [_readings(cell) for cell in column if not isinstance(cell, Number)]
        self.marks = {mark for each in readings if len(each) == 1 for mark in each}

    def read(self, cell: str) -> int:
        readings = {".": str(cell)} if isinstance(cell, Number) else _readings(cell)
        if len(self.marks) == 1 and self.marks <= set(readings) and not isinstance(cell, Number):
            readings = {mark: readings[mark] for mark in self.marks}
        if not readings:
            raise Malformed(f"{quoted(cell)} is not an amount of {House.current().currency}.")
        if len(set(readings.values())) > 1:
            raise Malformed(f"{quoted(cell)} can be read in two ways. Write it with no grouping.")
        return parse_amount(readings.popitem()[1], House.current().decimals)


def day(cell: str) -> date:
    found = re.fullmatch(
        r"([0-9]{1,4})[-./] ?([0-9]{1,2})[-./] ?([0-9]{1,4})\.?([ T]0?0:00(:00)?)?", cell
    )
    days = set()
    if found:
        a, b, c = (int(part) for part in found.groups()[:3])
        orders = [(a, b, c)] if a > 999 else [(c, b, a)] + [(c, a, b)] * ("." not in cell)
        for year, month, number in orders:
            with suppress(ValueError):
                days |= {date(year, month, number)} if year > 999 else set()
    if len(days) != 1:
        cause = "can be read in two ways" if days else "is not a date"
        raise Malformed(f"{quoted(cell)} {cause}. Write it like 2027-01-31.")
    return days.pop()
