"""The columns of the count room's file, and whether each means what it seems to."""

import re
from decimal import Decimal
from functools import cache

from babel.numbers import is_currency
from django.utils.translation import gettext as _

from audit.cage import dates, units
from tables.errors import Malformed, quoted
from tables.files.cells import folded
from tables.files.spreadsheets import Columns, Layout, Line, plain
from tables.models import House
from tables.wording.money import readings

_CASH = (
    "cash, cash counted, kontanter, räknade kontanter, készpénz, megszámolt készpénz, "
    "النقد, نقد, النقد المعدود"
)
_HEADINGS = {
    "table": "table, table code, table no, bord, asztal, الطاولة, طاولة",
    "amount": f"{_CASH}, amount, counted, belopp, összeg, المبلغ, مبلغ",
    "day": "day, date, gaming day, gaming date, business date, datum, speldag, dátum, játéknap, "
    "التاريخ, تاريخ, يوم اللعب",
    "shift": "shift, shifts, shift id, skift, pass, műszak, الوردية, وردية",
    "currency": "currency, valuta, pénznem, العملة, عملة",
}
_MORE_CASH = "total cash, cash total, counted cash, cash drop, cash amount, summa kontanter"
_SECOND_BEST = {
    "table": "table number, table id, table name, table nr, tbl, bordsnummer, bord nr, asztalszám, "
    "رقم الطاولة",
    "amount": f"{_MORE_CASH}, drop, drop amount, total drop, drop total, table drop, الحصيلة, "
    "amount counted, total amount, total, summa, totalt, összesen, المجموع",
    "day": "drop date, business day, shift date",
    "shift": "shift no, shift number, shift name",
    "counted": "count date, date counted, counted on, count day, räknedatum, räknat datum, "
    "számolás dátuma, تاريخ العد",
    "game": "game, game type, spel, játék, اللعبة",
}
# Columns that are not read, but that show whether the amount is the cash alone.
NOTES_AND_COINS = (
    "bills, notes, banknotes, coins, coin, sedlar, mynt, bankjegy, bankjegyek, érme, érmék"
)
NOT_CASH = (
    "markers, marker, vouchers, voucher, coupons, tickets, cashless, card, cards, checks, cheques, "
    "chips, skuldsedlar, värdebevis, kuponger, kort, swish, hitellevél, hitellevelek, utalvány, "
    "utalványok, kártya, سندات الدين, قسائم"
)
_SHIFTS = {
    "day": "day days dag nappal nappali délelőtt délelőtti نهار نهارية صباحية",
    "swing": "swing evening kväll kvälls este esti délután délutáni مساء مسائية",
    "night": "night nights graveyard grave natt éjszaka éjszakai ليل ليلية",
}
TOTAL = re.compile(
    folded(
        r"\b((sub|grand)?total[st]?|sum|(del|total)?summa|összesen|(rész|vég)összeg|(ال)?(مجموع|إجمالي))\b"
    )
)


def headings() -> Columns:
    columns = {name: words.split(", ") for name, words in _HEADINGS.items()}
    columns["amount"] += [f"{word} {House.current().currency}" for word in columns["amount"]]
    return columns


def layout() -> Layout:
    second_best = {name: words.split(", ") for name, words in _SECOND_BEST.items()}
    endings = ["", House.current().currency, "kr", "Ft", *units.powers()]
    second_best["amount"] = [
        f"{word} {between} {ending}"
        for word in [*_HEADINGS["amount"].split(", "), *second_best["amount"]]
        for between in ("", "in", "i")
        for ending in endings
    ]
    return Layout(headings(), ["table", "amount"], second_best)


def among(heading: str, names: str) -> bool:
    return plain(heading).removesuffix(House.current().currency.lower()) in _plainly(names)


@cache
def _plainly(names: str) -> frozenset[str]:
    return frozenset(map(plain, names.split(", ")))


def says_cash(heading: str) -> bool:
    return among(heading, f"{_CASH}, {_MORE_CASH}")


def unknown_words(heading: str) -> list[str]:
    """What an amount's heading has in brackets, other than our currency or a unit."""
    known = {*units.powers(), "in", "i", "x", "of", "cash", "counted"}
    bracketed = " ".join(re.findall(r"\([^()]*\)|\[[^][]*\]", heading))
    return [
        word for word in units.words(bracketed) if word not in known and not units.is_ours(word)
    ]


def named_shift(cell: str) -> str:
    """Day, swing or night, or else nothing."""
    word = re.sub(folded(_HEADINGS["shift"]).replace(", ", "|"), "", folded(cell)).strip()
    word = word.removeprefix("ال")  # Arabic's article
    return next((name for name, words in _SHIFTS.items() if word in folded(words).split()), "")


def is_total(line: Line) -> bool:
    """A total or a subtotal. A row with no table may say so in any column."""
    cells = [*line.cells.values(), *([] if line.cells["table"] else line.others.values())]
    return any(TOTAL.search(folded(cell)) for cell in cells)


def check_headings(line: Line) -> None:
    for word in re.findall(r"\b[A-Za-z]{3}\b|\S", line.headings["amount"]):
        if is_currency(word.upper()) or units.is_symbol(word[0]):
            _check_currency(word)
    for heading, cell in line.others.items():
        if "day" not in line.cells and dates.DATE.match(cell):
            message = _("If the column {heading} is the gaming day, call it Date; else remove it.")
            raise Malformed(message.format(heading=quoted(heading)))


def check_row(line: Line) -> None:
    if currency := line.cells.get("currency"):
        _check_currency(currency)
    # Typed without quotes, 7,600 is two cells.
    amount, rest = line.cells["amount"], re.match(r"[\d.]*", line.after_comma.get("amount", ""))
    joined = f"{amount},{rest[0]}" if rest else ""
    alone = [Decimal(each) for each in readings(amount).values()]
    if alone and any(Decimal(each) >= min(alone) + 1 for each in readings(joined).values()):
        message = _("{cell} may be one amount or two cells. Write the amount like 7600.00.")
        raise Malformed(message.format(cell=quoted(joined)))
    line.check()


def _check_currency(sign: str) -> None:
    if not units.is_ours(sign):
        message = _("The amounts are in {currency}, which is not the house's currency.")
        raise Malformed(message.format(currency=sign[:20]))
