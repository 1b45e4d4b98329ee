"""The columns of the count room's file, and whether each means what it seems to."""

import re
import unicodedata
from decimal import Decimal

from babel.numbers import is_currency
from django.utils.translation import gettext as _

from audit.cage import reading
from tables.blackjack.refusals import Malformed, quoted
from tables.files.spreadsheets import Columns, Line
from tables.models import House
from tables.wording.money import currency_signs, readings

_HEADINGS = {
    "table": "table, table code, table no, bord, asztal, الطاولة, طاولة",
    "amount": "amount, cash, drop, counted, cash counted, drop amount, belopp, kontanter, "
    "räknade kontanter, összeg, készpénz, megszámolt készpénz, المبلغ, مبلغ, النقد, نقد, "
    "النقد المعدود",
    "day": "day, date, gaming day, gaming date, business date, datum, speldag, dátum, játéknap, "
    "التاريخ, تاريخ, يوم اللعب",
    "shift": "shift, shifts, shift id, skift, pass, műszak, الوردية, وردية",
    "currency": "currency, valuta, pénznem, العملة, عملة",
}
_SHIFTS = {
    "day": "day days dag nappal nappali délelőtt délelőtti نهار نهارية صباحية",
    "swing": "swing evening kväll kvälls este esti délután délutáni مساء مسائية",
    "night": "night nights graveyard natt éjszaka éjszakai ليل ليلية",
}
_TOTALS = ("total", "grand total", "totals", "sum", "totalt", "summa", "összesen", "المجموع")


def headings() -> Columns:
    columns = {name: words.split(", ") for name, words in _HEADINGS.items()}
    columns["amount"] += [f"{word} {House.current().currency}" for word in columns["amount"]]
    return columns


def named_shift(cell: str) -> str:
    """Day, swing or night, or else nothing."""
    word = re.sub(_HEADINGS["shift"].replace(", ", "|"), "", cell.casefold()).strip()
    word = word.removeprefix("ال")  # Arabic's article
    return next((name for name, words in _SHIFTS.items() if word in words.split()), "")


def is_total(line: Line) -> bool:
    return any(cell.casefold().strip(": ") in _TOTALS for cell in line.cells.values())


def check_headings(line: Line) -> None:
    for word in re.findall(r"\b[A-Za-z]{3}\b|\S", line.headings["amount"]):
        if is_currency(word.upper()) or _is_symbol(word[0]):
            _check_currency(word)
    for heading, cell in line.others.items():
        if "day" not in line.cells and reading.DATE.match(cell):
            said = _("If the column {heading} is the gaming day, call it Date; else remove it.")
            raise Malformed(said.format(heading=quoted(heading)))


def check_row(line: Line) -> None:
    if currency := line.cells.get("currency"):
        _check_currency(currency)
    # Typed without quotes, 7,600 is two cells.
    amount, rest = line.cells["amount"], re.match(r"[\d.]*", line.after_comma.get("amount", ""))
    joined = f"{amount},{rest[0]}" if rest else ""
    alone = [Decimal(each) for each in readings(amount).values()]
    if alone and any(Decimal(each) >= min(alone) + 1 for each in readings(joined).values()):
        said = _("{cell} may be one amount or two cells. Write the amount like 7600.00.")
        raise Malformed(said.format(cell=quoted(joined)))


def _is_symbol(character: str) -> bool:
    return unicodedata.category(character) == "Sc"


def _check_currency(sign: str) -> None:
    ours = {each.upper() for each in currency_signs()}
    if sign.upper() not in ours | {each[-1] for each in ours if _is_symbol(each[-1])}:  # $ for CA$
        said = _("The amounts are in {currency}, which is not the house's currency.")
        raise Malformed(said.format(currency=sign[:20]))
