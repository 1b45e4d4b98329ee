"""Matching each row of the file to the shifts whose drop it is."""

import hashlib
import re
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from audit.cage import columns, reading
from audit.models import Shift
from audit.reports.period import Period
from tables.blackjack.refusals import Malformed, Refusal, quoted
from tables.files.spreadsheets import Line, read_sheet
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.tray.cash import DropCounted
from tables.models import HOUSE_STREAM, Staff
from tables.records.payloads import HousePayload
from tables.trail import reader, writer
from tables.wording.money import stored


class DropsImported(HousePayload):
    """Its subject names the file, so that none is loaded twice."""

    kind = "drop-import"

    drops: int

    def sentence(self) -> str:
        return _("Drops loaded: {count}.").format(count=self.drops)


class Drop(NamedTuple):
    row: int
    table: str
    shifts: list[int]
    cash: int


class Preview(NamedTuple):
    digest: str
    drops: list[Drop]
    problems: list[str]
    unread: dict[int, str]  # by row: what it has in columns that mean nothing here


def preview(content: bytes, name: str) -> Preview:
    digest = hashlib.sha256(content).hexdigest()
    if _was_loaded(digest):
        raise Malformed(_("This file has been loaded already."))
    lines = read_sheet(content, name, columns.headings(), required=["table", "amount"])
    if lines:
        columns.check_headings(lines[0])
    amounts = reading.Amounts(line.cells["amount"] for line in lines)
    found = Preview(digest, [], [], {line.number: _unread(line) for line in lines})
    for line in lines:
        try:
            columns.check_row(line)
            _take(line, amounts.read(line.cells["amount"]), found)
        except Malformed as error:
            found.problems.append(_("Row {row}: {problem}").format(row=line.number, problem=error))
    if not (found.drops or found.problems):
        raise Malformed(_("The file has no drops."))
    return found


def _unread(line: Line) -> str:
    return "; ".join(f"{heading}: {cell}"[:60] for heading, cell in line.others.items() if cell)


def _take(line: Line, cash: int, found: Preview) -> None:
    if columns.is_total(line):
        added = sum(drop.cash for drop in found.drops)
        if cash != added and not found.problems:
            raise Malformed(
                _("The total is {total}, but the rows above add up to {added}.").format(
                    total=stored(cash), added=stored(added)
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
    named = columns.named_shift(shift)
    ids = (
        [int(n) for n in re.findall("[0-9]+", shift)]
        if re.fullmatch(r"([0-9]{1,15}[ ,+&]*){1,30}", shift)
        else []
    )
    if shift and not ids and not (day and named):
        raise Malformed(
            _(
                "{cell} names no one shift. Give its number, or day, swing or night and a Date."
            ).format(cell=quoted(shift))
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
    book.enter_at_house(DropsImported(len(drops)), Sender(by.pk), f"file-{digest}")
    for drop in drops:
        book.enter_or_raise(drop.table, DropCounted(drop.shifts, stored(drop.cash)), Sender(by.pk))
