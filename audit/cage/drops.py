"""Previewing the count room's file, and loading what was previewed."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from audit.cage import columns, repeats, warnings
from audit.cage.events import DropsImported
from audit.cage.matching import Shifts
from audit.cage.rows import Row, Rows
from tables.errors import Malformed, Refusal
from tables.files import spreadsheets
from tables.files.spreadsheets import Line
from tables.floor import book, states
from tables.floor.kinds import Sender
from tables.floor.tray.cash import DropCounted
from tables.floor.tray.ledger import Ledger
from tables.models import HOUSE_STREAM, Staff
from tables.wording.messages import message_of
from tables.wording.money import stored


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
    notes: Sequence[str] = ()  # what was left out or worked out
    warnings: Sequence[str] = ()  # what the cashier has to confirm


def preview(content: bytes) -> Preview:
    lines = spreadsheets.read(content, columns.layout())
    if not lines:
        raise Malformed(_("The file has no drops."))
    rows = Rows(lines)
    digest = repeats.digest_of_rows((row.table, row.cash) for row in rows.drops)
    drops, matched, problems = _matched(rows)
    if not drops and rows.drops and repeats.loads_of(digest):
        raise Malformed(_("This file has been loaded already."))
    if not (drops or problems):
        raise Malformed(" ".join([_("The file has no drops."), *_notes(rows)]))
    return Preview(
        digest,
        drops,
        [problem for _row, problem in sorted(problems.items())],
        {line.number: _unread(line, line.number in rows.less_markers) for line in lines},
        list(_notes(rows)),
        [*warnings.about(rows, matched), *repeated(digest, drops)],
    )


def _matched(rows: Rows) -> tuple[list[Drop], list[tuple[Row, date]], dict[int, str]]:
    shifts = Shifts(row.line for row in rows.drops)
    drops, matched, problems = [], [], dict(rows.problems)
    taken: dict[int, int] = {}  # each shift's row
    for row in rows.drops:
        line = row.line
        try:
            found = shifts.of(row.table, line.cells.get("day", ""), line.cells.get("shift", ""))
            for shift in found:
                if shift.pk in taken:
                    message = _("Row {row} already has the drop of shift {shift}.")
                    raise Malformed(message.format(row=taken[shift.pk], shift=shift.pk))
        except Malformed as error:
            problems[line.number] = line.says(error)
        else:
            taken |= {shift.pk: line.number for shift in found}
            drops.append(Drop(line.number, row.table, [shift.pk for shift in found], row.cash))
            matched.append((row, found[-1].gaming_day))
    return drops, matched, problems


def _unread(line: Line, less_markers: bool) -> str:
    cells = line.others
    if less_markers:  # then the notes and coins were read in the place of the amount
        cells = {
            h: cell for h, cell in cells.items() if not columns.among(h, columns.NOTES_AND_COINS)
        }
        cells[line.headings["amount"]] = line.cells["amount"]
    return "; ".join(f"{heading}: {cell}"[:60] for heading, cell in cells.items() if cell)


def _notes(rows: Rows) -> Iterator[str]:
    if rows.amounts.power:
        message = _("The file gives its unit, so each amount has been multiplied by {factor}.")
        yield message.format(factor=10**rows.amounts.power)
    if rows.less_markers:
        message = _("Only the notes and coins are taken as cash in these rows: {rows}.")
        yield message.format(rows=warnings.listed(sorted(rows.less_markers)))
    if rows.other_games:
        message = _("These rows are for other games, and are left out: {rows}.")
        yield message.format(rows=warnings.quoting(rows.other_games))
    if rows.passed_over:
        message = _("These rows hold no drop, and are left out: {rows}.")
        yield message.format(rows=warnings.quoting(rows.passed_over))


def repeated(digest: str, drops: Sequence[Drop]) -> list[str]:
    """What to ask if these drops look like ones that are booked already."""
    if not any(drop.cash for drop in drops):
        return []
    return repeats.of_file(digest) or repeats.of_drops([(d.shifts[0], d.cash) for d in drops])


def load(
    digest: str,
    drops: list[Drop],
    by: Staff,
    key: str,
    progress: Callable[[float], object],
) -> dict[int, str]:
    """Check all the drops, and then commit each by itself, so that no table waits for the rest.

    Under the same key, it takes up a load that was cut off. It gives the rows that somebody else
    entered between the check and their turn.
    """
    sender, late = Sender(by.pk, key=f"load-{key}"), {}
    acts = [DropCounted(drop.shifts, stored(drop.cash)) for drop in drops]
    if not book.first_under(HOUSE_STREAM, sender):
        if repeats.loads_of(digest) and any(Ledger.of(d.shifts[0]).cash is not None for d in drops):
            raise Refusal("loaded", "This file has been loaded already.")
        for drop, act in zip(drops, acts, strict=True):
            act.check(states.current(drop.table), sender)
        book.enter_at_house(DropsImported(len(drops)), sender, f"file-{digest}")
    for done, (drop, act) in enumerate(zip(drops, acts, strict=True)):
        if done % 50 == 0:
            progress(done / len(drops))
        outcome = book.enter(drop.table, act, sender._replace(key=f"{sender.key}-{drop.row}"))
        if outcome.refusal:
            late[drop.row] = _("Row {row}: {problem}").format(
                row=drop.row, problem=message_of(outcome.refusal)
            )
    return late
