"""What a cashier is asked about a file that can be loaded, but may not mean what it is read as."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cache

from django.utils.translation import gettext as _

from audit.cage import columns, dates, units
from audit.cage.amounts import is_amount
from audit.cage.rows import Row, Rows
from audit.core.documents.document import shown
from tables.errors import quoted
from tables.files.cells import Number
from tables.models import House


def about(rows: Rows, matched: Sequence[tuple[Row, date]]) -> list[str]:
    """Each matched row comes with the gaming day of the shifts that it would go to."""
    return [*dict.fromkeys([*_units(rows), *_rows(rows), *_days(matched)])]


def listed(numbers: Sequence[object]) -> str:
    return ", ".join(map(str, numbers[:20])) + ", …" * (len(numbers) > 20)


def quoting(rows: dict[int, str]) -> str:
    return listed([f"{number} ({text[:30]})" for number, text in rows.items()])


def _units(rows: Rows) -> Iterator[str]:
    amounts = (row.line.cells["amount"] for row in rows.drops)
    formats = sorted(
        {units.shown_in(cell.shown_as) for cell in amounts if isinstance(cell, Number)}
    )
    message = _("The file shows its amounts in {currency}, but they would be booked in {ours}.")
    for sign in units.foreign_currencies(" ".join([rows.remarks, rows.heading, *formats])):
        yield message.format(currency=sign, ours=House.current().currency)
    if columns.unknown_words(rows.heading):
        message = _(
            "The heading {heading} may change what the amounts mean. Check them in the preview."
        )
        yield message.format(heading=quoted(rows.heading))


def _rows(rows: Rows) -> Iterator[str]:
    if hidden := [row.line.number for row in rows.drops if row.line.hidden]:
        message = _("These rows are hidden in the file, and would be loaded too: {rows}.")
        yield message.format(rows=listed(hidden))
    if rows.maybe_not_cash:
        message = _(
            "{heading} may include markers or vouchers, and only the cash belongs here. "
            "Rows: {rows}."
        )
        yield message.format(heading=quoted(rows.heading), rows=listed(rows.maybe_not_cash))
    if rows.strange_tables:
        message = _("The house has no such tables, so these rows would be left out: {rows}.")
        yield message.format(rows=quoting(rows.strange_tables))


def _days(matched: Sequence[tuple[Row, date]]) -> Iterator[str]:
    days_in = cache(dates.days_in)
    written = {day for row, day in matched if row.line.cells.get("day")}
    message = _("The file says {days}, but {table} would get its drop for the gaming day {day}.")
    asked = set()
    for row, day in matched:
        cells = row.line.cells
        is_placed = bool(cells.get("day") or cells.get("shift"))
        # Each set of days, and how much later than the gaming day they may be: a box is often
        # counted, and its sheet printed, on the morning after.
        stated = [(days_in(row.title), int(is_placed)), (days_in(cells.get("counted", "")), 1)]
        if not is_placed:  # its date may be in a merged cell above, or in a column of another name
            others = (cell for cell in row.line.others.values() if not is_amount(cell))
            stated += [(written, 0), (days_in(" ; ".join(others)), 1)]
        for days, late in stated:
            within = is_placed and days and min(days) <= day <= max(days)
            fits = within or any(day + timedelta(days=n) in days for n in range(late + 1))
            if days and not fits and (max(days), day) not in asked:
                asked.add((max(days), day))
                words = listed([shown(each) for each in sorted(days)])
                yield message.format(days=words, table=row.table, day=shown(day))
