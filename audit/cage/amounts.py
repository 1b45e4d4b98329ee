"""Amounts as a count room's spreadsheet writes them. Nothing doubtful is guessed."""

from collections.abc import Iterable
from decimal import Decimal

from django.utils.translation import gettext as _

from tables.errors import Malformed, quoted
from tables.files.cells import Number
from tables.models import House
from tables.wording.money import from_stored, readings, without_currency

_NOTHING = {"-", "--", "\u2013", "\u2014", "\u2212", "nil"}


def is_amount(cell: str) -> bool:
    return bool(_meanings(cell))


def _meanings(cell: str) -> dict[str, str]:
    if isinstance(cell, Number):
        return {"": str(cell)}
    return {"": "0"} if without_currency(cell).strip().lower() in _NOTHING else readings(cell)


def _plainly(amount: Decimal) -> str:
    """With no grouping, and never with the three decimals that look like it."""
    written = f"{amount.normalize():f}"
    return f"{written}0" if len(written.partition(".")[2]) == 3 else written


class Amounts:
    """Reads a column, in which one amount may show what the others' commas mean."""

    def __init__(self, column: Iterable[str], power: int = 0) -> None:
        """The power is 3 for a column of thousands."""
        meanings = (_meanings(cell) for cell in column)
        self.marks = {mark for each in meanings if len(each) == 1 for mark in each if mark}
        self.power = power

    def read(self, cell: str) -> int:
        if not cell:
            raise Malformed(_("The amount is blank. For an empty box, write 0."))
        found = _meanings(cell)
        if len(self.marks) == 1 and self.marks <= set(found):
            found = {mark: found[mark] for mark in self.marks}
        if not found:
            raise Malformed(
                _("{cell} is not an amount of {currency}.").format(
                    cell=quoted(cell), currency=House.current().currency
                )
            )
        if len(set(found.values())) > 1:
            less, more = sorted(map(Decimal, found.values()))
            message = _("{cell} can be read in two ways. Write it as {one} or as {other}.")
            raise Malformed(
                message.format(cell=quoted(cell), one=_plainly(less), other=_plainly(more))
            )
        return from_stored(f"{Decimal(found.popitem()[1]).scaleb(self.power):f}")
