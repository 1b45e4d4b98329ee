"""The columns of the count room's file, and when a person has to say which one is the cash."""

import re
from decimal import Decimal

from django.utils.translation import gettext_lazy

from audit.cage.amounts import is_amount
from audit.core.imports import dates
from audit.core.imports.columns import NOT_READ, Column, Guess, by_headings, plain
from audit.core.imports.reading import Grid
from tables.files.cells import cleaned, folded
from tables.models import House
from tables.wording.money import readings

_CASH = (
    "cash, cash counted, counted cash, total cash, cash total, cash drop, cash amount, kontanter, "
    "räknade kontanter, summa kontanter, készpénz, megszámolt készpénz, النقد, نقد, النقد المعدود"
)
_AMOUNT = "amount, belopp, összeg, المبلغ, مبلغ"
_VALUE = "value, värde, érték, القيمة"
_ABOUT_NOTES = re.compile(r"^(x|qty)|(x|'?s|notes|bills|qty|st|db)$")
COLUMNS = {
    "table": Column(
        gettext_lazy("Table"),
        "table code, table no, طاولة",
        "table name, tbl, bordsnummer, bord nr, asztalszám, رقم الطاولة",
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
    "shift": Column(gettext_lazy("Shift"), "shifts, shift no, pass, وردية", "shift name"),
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
    if "cash" not in names and (values := denominations(grid)):
        for place in (
            at for at in unread if at not in values and guesses[at].is_sure
        ):  # such as Coins
            if any(re.search(r"\d", cell) for cell in grid.cells(place)):
                guesses[place] = Guess("cash", is_sure=False)
    if "cash" not in names or _is_among(headings[names["cash"]], _CASH):
        return guesses
    if _adds_up(grid, names["cash"]):
        return guesses
    # Total may count notes, Value may be a denomination, and Drop may include markers.
    heading = headings[names["cash"]]
    harmless = names.get("pieces") if _is_among(heading, _AMOUNT) else None
    figures = [at for at in unread if at != harmless and any(map(is_amount, grid.cells(at)))]
    is_bare = "denomination" in names and "pieces" not in names
    if figures or (is_bare and not _is_among(heading, f"{_AMOUNT}, {_VALUE}")):
        guesses[names["cash"]] = Guess("cash", is_sure=False)
    return guesses


def denominations(grid: Grid) -> dict[int, Decimal]:
    """Return the face value of each column that is headed by one, such as `100`, `€50` or `20s`."""
    values = {}
    for place, heading in enumerate(grid.headings if grid.has_headings else ()):
        written = readings(_ABOUT_NOTES.sub("", folded(cleaned(heading))).strip())
        value = max(map(Decimal, written.values()), default=Decimal())
        if value.normalize().as_tuple().digits in ((1,), (2,), (5,), (2, 5)):
            values[place] = value
    return values


def _adds_up(grid: Grid, place: int) -> bool:
    """Return whether in every row this column is what the notes in the others come to."""
    values, checked = denominations(grid), []
    for _number, row in grid.rows if values else ():
        cells = dict(enumerate(map(cleaned, row)))
        notes = {at: cells[at] for at in values if cells.get(at, "").isdecimal()}
        if worth := sum(values[at] * Decimal(count) for at, count in notes.items()):
            checked.append(worth in map(Decimal, readings(cells.get(place, "")).values()))
    return bool(checked) and all(checked)


def _is_among(heading: str, headings: str) -> bool:
    return plain(heading) in map(plain, headings.split(","))
