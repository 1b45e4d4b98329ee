"""The columns of the count room's file, and when a person has to say which one is the cash."""

import re

from django.utils.translation import gettext_lazy

from audit.cage.amounts import is_amount
from audit.core.imports import dates
from audit.core.imports.columns import NOT_READ, Column, Guess, by_headings, plain
from audit.core.imports.reading import Grid
from tables.models import House

_CASH = (
    "cash, cash counted, counted cash, total cash, cash total, cash drop, cash amount, kontanter, "
    "räknade kontanter, summa kontanter, készpénz, megszámolt készpénz, النقد, نقد, النقد المعدود"
)
_AMOUNT = "amount, belopp, összeg, المبلغ, مبلغ"
_VALUE = "value, värde, érték, القيمة"
COLUMNS = {
    "table": Column(
        gettext_lazy("Table"),
        "table code, table no, طاولة",
        "table number, table id, table name, table nr, tbl, bordsnummer, bord nr, asztalszám, "
        "رقم الطاولة",
    ),
    "cash": Column(
        gettext_lazy("Cash"),
        f"{_CASH}, {_AMOUNT}, {_VALUE}",
        "counted, drop, drop amount, total drop, drop total, table drop, الحصيلة, amount counted, "
        "total amount, total value, total, summa, totalt, összesen, المجموع",
    ),
    "day": Column(
        gettext_lazy("Gaming day"),
        "day, date, gaming date, business date, datum, dátum, التاريخ, تاريخ",
        "drop date, business day, shift date",
    ),
    "shift": Column(
        gettext_lazy("Shift"), "shifts, shift id, pass, وردية", "shift no, shift number, shift name"
    ),
    "currency": Column(gettext_lazy("Currency"), "valuta, pénznem, عملة"),
    "denomination": Column(
        gettext_lazy("Denomination"), "denom, face value, note value, bill, valör, címlet, فئة"
    ),
    "pieces": Column(
        gettext_lazy("Number of notes"),
        "quantity, qty, pieces, count, number, note count, bill count, antal, darab, db, "
        "darabszám, العدد",
        "notes, bills, banknotes, sedlar, bankjegy",
    ),
}


def guess(grid: Grid) -> list[Guess]:
    """Return a guess for each column. Any that could change the money is left to a person."""
    ending = rf"(?i)(?<=\w)[\s_]+((in|i) )?({House.current().currency}|kr|ft)\W*$"
    headings = [re.sub(ending, "", heading[:200]) for heading in grid.headings]
    guesses = by_headings(COLUMNS, headings)
    names = {each.name: place for place, each in enumerate(guesses)}
    unread = [place for place, each in enumerate(guesses) if each.name == NOT_READ]
    for place in unread if "day" not in names else ():
        if any(dates.days_in(cell) for cell in grid.cells(place) if not is_amount(cell)):
            guesses[place] = Guess("day", is_sure=False)
    if "pieces" in names and "denomination" not in names:
        unread.append(names["pieces"])
        guesses = [Guess() if each.name == "pieces" else each for each in guesses]
    if "cash" not in names or _is_among(headings[names["cash"]], _CASH):
        return guesses
    # Total may count notes, Value may be a denomination, and Drop may include markers.
    heading = headings[names["cash"]]
    harmless = names.get("pieces") if _is_among(heading, _AMOUNT) else None
    figures = [at for at in unread if at != harmless and any(map(is_amount, grid.cells(at)))]
    is_bare = "denomination" in names and "pieces" not in names
    if figures or (is_bare and not _is_among(heading, f"{_AMOUNT}, {_VALUE}")):
        guesses[names["cash"]] = Guess("cash", is_sure=False)
    return guesses


def _is_among(heading: str, headings: str) -> bool:
    return plain(heading) in map(plain, headings.split(","))
