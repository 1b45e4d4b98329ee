"""Amounts as a count room's spreadsheet writes them. One with two meanings is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from django.utils.translation import gettext as _

from audit.core.imports.columns import any_word
from audit.core.imports.questions import Questions
from tables.errors import Malformed, quoted
from tables.files.cells import Number, folded
from tables.models import House
from tables.wording.money import currency_signs, from_stored, readings, without_currency

_NOTHING = {"-", "--", "\u2013", "\u2014", "\u2212", "nil"}
_CURRENCIES = {
    **dict.fromkeys(("dollar", "dollars"), "USD CAD AUD NZD SGD HKD"),
    **dict.fromkeys(("kr", "kronor", "kroner", "tkr"), "SEK NOK DKK ISK"),
    **dict.fromkeys(("ft", "forint", "eft"), "HUF"),
    **dict.fromkeys(("euro", "euros"), "EUR"),
    **{
        c.lower(): c for c in ("USD", "EUR", "GBP", "CHF", "SEK", "NOK", "DKK", "HUF", "CAD", "AUD")
    },
    **{
        c.lower(): c for c in ("NZD", "PLN", "CZK", "RON", "JPY", "CNY", "AED", "EGP", "LBP", "ZAR")
    },
}
UNIT = any_word(
    "thousands, 000s, 1000s, x1000, tusental, tkr, ezer, eft, بالآلاف, آلاف, millions, mkr, "
    "cents, öre, fillér, pence"
)


def is_amount(cell: str) -> bool:
    return bool(_meanings(cell))


def foreign_currencies(text: str) -> list[str]:
    """Return the names and signs of currencies in a text, other than the house's own."""
    return [
        word
        for word in re.findall(r"[^\W\d_]+|\S", text)
        if (folded(word) in _CURRENCIES or unicodedata.category(word[0]) == "Sc")
        and not is_our_currency(word)
    ]


def is_our_currency(word: str) -> bool:
    signs = {sign.upper() for sign in currency_signs()}
    signs |= {sign[-1] for sign in signs if not sign[-1].isalpha()}  # $ for CA$
    return word.upper() in signs or House.current().currency in _CURRENCIES.get(folded(word), "")


def _meanings(cell: str) -> dict[str, str]:
    if isinstance(cell, Number):
        return {"": str(cell)}
    return {"": "0"} if without_currency(cell).strip().lower() in _NOTHING else readings(cell)


def _plainly(amount: Decimal) -> str:
    """Return an amount with no grouping, and never with the three decimals that look like it."""
    written = f"{amount.normalize():f}"
    return f"{written}0" if len(written.partition(".")[2]) == 3 else written


class Amounts:
    """Reads the amounts of one file, in which one may show what the others' commas mean."""

    def __init__(self, cells: Iterable[str], questions: Questions, *, has_commas: bool) -> None:
        self.questions, self.has_commas = questions, has_commas
        meanings = (_meanings(cell) for cell in cells)
        self.marks = {mark for each in meanings if len(each) == 1 for mark in each if mark}

    def read(self, cell: str, power: int = 0, expected: Decimal | None = None) -> int:
        """Return an amount in minor units. The power is 3 in a column of thousands.

        Of two meanings, it takes the one that is `expected`.
        """
        if not cell:
            raise Malformed(_("The amount is blank. For an empty box, write 0."))
        found = _meanings(cell)
        found = {mark: each for mark, each in found.items() if Decimal(each) == expected} or found
        if len(self.marks) == 1 and self.marks <= set(found):
            found = {mark: found[mark] for mark in self.marks}
        if len(set(found.values())) > 1 and not self.marks and (mark := self._ask(cell)):
            found = {mark: found[mark]}
        if not found:
            message = _("{cell} is not an amount of {currency}.")
            raise Malformed(message.format(cell=quoted(cell), currency=House.current().currency))
        if len(set(found.values())) > 1:
            less, more = map(_plainly, sorted(map(Decimal, found.values())))
            message = _("{cell} can be read in two ways. Write it as {one} or as {other}.")
            raise Malformed(message.format(cell=quoted(cell), one=less, other=more))
        return from_stored(f"{Decimal(found.popitem()[1]).scaleb(power):f}")

    def _ask(self, cell: str) -> str:
        """Return the decimal mark. Where commas separate the cells, "7,000" is seven thousand."""
        is_plain = self.has_commas and "," in cell and House.current().decimals < 3
        label, choices = _("How are amounts written?"), {".": "7,600.50", ",": "7.600,50"}
        return self.questions.ask("decimals", label, choices, default="." if is_plain else "")


def check_not_cut(cell: str, following: str) -> None:
    """Refuse an amount that an unquoted comma may have cut in two, as it does 7,600."""
    joined = cell + "," + re.split(r"[^\d.]", following)[0]
    alone = [Decimal(each) for each in readings(cell).values()]
    if alone and any(Decimal(each) >= min(alone) + 1 for each in readings(joined).values()):
        message = _("{cell} may be one amount or two cells. Write the amount like 7600.00.")
        raise Malformed(message.format(cell=quoted(joined)))
