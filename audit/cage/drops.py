"""Matching each row of the file to the shifts whose drop it is."""

import hashlib
import re
from typing import NamedTuple

from babel.numbers import is_currency
from django.db import transaction
from django.utils.translation import gettext as _

from audit.cage import reading
from audit.models import Shift
from audit.reports.period import Period
from audit.reports.tray import text
from tables.blackjack.refusals import Malformed, Refusal, quoted
from tables.floor import book
from tables.floor.acts import Act, Origin
from tables.models import HOUSE_STREAM, House, Staff
from tables.spreadsheets import Line, read_sheet
from tables.trail import reader, writer

COLUMNS = {
    "table": ("table", "table code", "table no", "bord", "asztal", "الطاولة"),
    "amount": ("amount", "cash", "drop", "counted", "cash counted", "belopp", "összeg", "المبلغ"),
    "day": (
        "day",
        "date",
        "gaming day",
        "gaming date",
        "business date",
        "datum",
        "dátum",
        "التاريخ",
    ),
    "shift": ("shift", "shifts", "shift id", "skift", "műszak", "الوردية"),
}
_TOTALS = ("total", "grand total", "totals", "sum", "summa", "összesen", "المجموع")

_WITH_A_COMMA = re.compile(r"[^0-9]*([0-9]{1,3},[0-9]{3}(\.[0-9]+)?|[0-9 ]+,[0-9]{2})[^0-9]*")
_SHIFT_NAMES = {
    "day": ("day", "dag", "nappali", "النهارية"),
    "swing": ("swing", "kväll", "kvälls", "esti", "المسائية"),
    "night": ("night", "natt", "éjszakai", "الليلية"),
}


class Drop(NamedTuple):
    row: int
    table: str
    shifts: list[int]
    cash: int


class Preview(NamedTuple):
    digest: str
    drops: list[Drop]
    problems: list[str]


def preview(content: bytes, name: str) -> Preview:
    digest = hashlib.sha256(content).hexdigest()
    if _was_loaded(digest):
        raise Malformed(_("This file has been loaded already."))
    lines = read_sheet(content, name, COLUMNS, required=["table", "amount"])
    if lines:
        _check_columns(lines[0])
        _check_commas(lines)
    amounts = reading.Amounts(line.cells["amount"] for line in lines)
    found = Preview(digest, [], [])
    for line in lines:
        try:
            _take(line, amounts.read(line.cells["amount"]), found)
        except Malformed as error:
            found.problems.append(_("Row {row}: {problem}").format(row=line.number, problem=error))
    if not (found.drops or found.problems):
        raise Malformed(_("The file has no drops."))
    return found


def _check_columns(line: Line) -> None:
    for code in re.findall(r"\b[A-Z]{3}\b", line.headings["amount"]):
        if is_currency(code) and code != House.current().currency:
            raise Malformed(
                _("The amounts are in {currency}, which is not the house's currency.").format(
                    currency=code
                )
            )
    for heading, cell in line.others.items():
        if "day" not in line.cells and reading.DATE.match(cell):
            raise Malformed(
                _(
                    "If the column {heading} is the gaming day, call it Date; else remove it."
                ).format(heading=quoted(heading))
            )


def _check_commas(lines: list[Line]) -> None:
    """Typed without quotes, 7,600 is two cells. A real column of numbers soon looks otherwise."""
    joined = {
        line.number: f"{line.cells['amount']},{rest}"
        for line in lines
        if (rest := line.after_comma.get("amount", ""))[:1].isdecimal()
    }
    if joined and all(map(_WITH_A_COMMA.fullmatch, joined.values())):
        row, cell = next(iter(joined.items()))
        said = _("{cell} may be one amount or two cells. Write the amount like 7600.00.")
        problem = said.format(cell=quoted(cell))
        raise Malformed(_("Row {row}: {problem}").format(row=row, problem=problem))


def _take(line: Line, cash: int, found: Preview) -> None:
    if any(cell.casefold().strip(": ") in _TOTALS for cell in line.cells.values()):
        added = sum(drop.cash for drop in found.drops)
        if cash != added and not found.problems:
            raise Malformed(
                _("The total is {total}, but the rows above add up to {added}.").format(
                    total=text(cash), added=text(added)
                )
            )
        return
    table = re.sub(r"\s", "", line.cells["table"]).upper()
    shifts = _shifts(table, line.cells.get("day", ""), line.cells.get("shift", ""))
    for other in found.drops:
        if shared := set(shifts) & set(other.shifts):
            raise Malformed(
                _("Row {row} already has the drop of shift {shift}.").format(
                    row=other.row, shift=min(shared)
                )
            )
    found.drops.append(Drop(line.number, table, shifts, cash))


def _shifts(table: str, day: str, shift: str) -> list[int]:
    shifts = Shift.objects.filter(table=table if table.isprintable() else "").order_by("id")
    if not shifts.exists():
        raise Malformed(_("There is no table {table} with a shift.").format(table=quoted(table)))
    word = re.sub("|".join(COLUMNS["shift"]), "", shift.casefold()).strip()
    named = next((name for name, words in _SHIFT_NAMES.items() if word in words), "")
    ids = (
        [int(n) for n in re.findall("[0-9]+", shift)]
        if re.fullmatch(r"([0-9]{1,15}[ ,+&]*){1,30}", shift)
        else []
    )
    if shift and not ids and not (day and named):
        raise Malformed(
            _("{cell} is not a shift. Give its number, or a date with day, swing or night.").format(
                cell=quoted(shift)
            )
        )
    if day:
        shifts = shifts.filter(Period(reading.day(day), reading.day(day), named).shifts)
    waiting = shifts.filter(has_drop=False, closed__isnull=False)
    found = list(shifts.filter(id__in=ids) if ids else waiting)
    if not found or (ids and len(found) != len(set(ids))):
        raise Malformed(_("{table} has no such shift waiting for its drop.").format(table=table))
    if len({each.gaming_day for each in found}) > 1 and not ids:
        raise Malformed(
            _(
                "{table} has shifts of several days waiting. Add a column for the date or shift."
            ).format(table=table)
        )
    for each in found:
        if each.has_drop:
            raise Malformed(_("Shift {shift} has its drop already.").format(shift=each.pk))
        if not each.closed:
            raise Malformed(_("Shift {shift} is still open.").format(shift=each.pk))
    return [each.pk for each in found]


def _was_loaded(digest: str) -> bool:
    return bool(reader.about(HOUSE_STREAM, f"file-{digest}"))


@transaction.atomic
def load(digest: str, drops: list[Drop], by: Staff) -> None:
    writer.lock_house()
    if _was_loaded(digest):
        raise Refusal("loaded", "This file has been loaded already.")
    book.enter_at_house(Act("drop-import", {"drops": len(drops)}), Origin(by.pk), f"file-{digest}")
    for drop in drops:
        book.insist(
            drop.table, Act("drop", {"shifts": drop.shifts, "cash": text(drop.cash)}), Origin(by.pk)
        )
