"""Finding the headings in a CSV file or a workbook, and reading the rows under them."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from tables.errors import Malformed
from tables.files import workbooks
from tables.files.cells import MAX_BYTES, Grid, Sheet, Uncalculated, bare, check_length, folded
from tables.files.text import text_of

MAX_CSV_COLUMNS = 1024  # empty ones too

Columns = Mapping[str, Sequence[str]]  # each column, and the headings that it goes by


class Layout(NamedTuple):
    columns: Columns
    required: Sequence[str]
    # Headings that stand for a column only when it has none of its own, the best first.
    second_best: Columns = {}
    # The columns of a file that has no heading row, if its cells show what they are.
    guess: Callable[[Grid], Sequence[str]] = lambda grid: ()


class Line(NamedTuple):
    number: int
    cells: dict[str, str]
    headings: dict[str, str]  # as the file has them
    others: dict[str, str]  # the cells of unknown columns, by heading
    # For each column, the cell of an unknown one that only a comma parts it from.
    after_comma: dict[str, str]
    title: str = ""  # the sheet's name, and all that stands above its headings
    hidden: bool = False
    beyond: str = ""  # what stands past the last heading

    def check(self) -> None:
        """Raises Malformed unless the cells can be taken as they stand."""
        if self.beyond:
            raise Malformed(
                _("It has more cells than the heading row. A cell with a comma in it needs quotes.")
            )
        for name, cell in self.cells.items():
            if isinstance(cell, Uncalculated):
                message = _(
                    "The formula under {heading} has never been calculated. "
                    "Open the file in a spreadsheet, and save it again."
                )
                raise Malformed(message.format(heading=self.headings[name]))

    def says(self, problem: object) -> str:
        return _("Row {row}: {problem}").format(row=self.number, problem=problem)


def read(content: bytes, layout: Layout) -> list[Line]:
    """The rows under the heading row, wherever that is, of CSV or of a workbook."""
    if len(content) > MAX_BYTES:
        raise Malformed(_("The file may be 1 MB at most."))
    is_workbook = workbooks.is_workbook(content)
    sheets = workbooks.sheets(content) if is_workbook else _partings(text_of(content))
    for reading in (_under_headings, _without_headings):
        found = [lines for sheet in sheets if (lines := reading(sheet, layout)) is not None]
        filled = [lines for lines in found if lines]
        seen = [lines for lines in filled if not all(line.hidden for line in lines)]
        if is_workbook and len(seen or filled) > 1:
            raise Malformed(_("More than one sheet has such rows. Keep one."))
        if found:
            return (seen or filled or found)[0]
    message = _("No row has all of the headings {headings}. Add or rename them.")
    raise Malformed(message.format(headings=", ".join(layout.required)))


def plain(heading: str) -> str:
    """What headings are compared by: `Cash (EUR)` and `CASH:` are both `cash`."""
    return re.sub(r"\([^()]*\)|\[[^][]*\]|[\W_]", "", folded(heading))


def _partings(text: str) -> list[Sheet]:
    """The text as each separator would part it."""
    marks = [mark for mark in ",;\t|" if mark in text] or [","]
    return [Sheet(_grid(text, mark), commas=mark == ",") for mark in marks]


def _grid(text: str, delimiter: str) -> Grid:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        grid = [(rows.line_num, [bare(cell) for cell in row]) for row in rows]
    except csv.Error:
        message = _("Row {row} cannot be read. A quotation mark may be left open.")
        raise Malformed(message.format(row=rows.line_num)) from None
    return [(number, row) for number, row in grid if any(cell.strip(",;\t| ") for cell in row)]


def _under_headings(sheet: Sheet, layout: Layout) -> list[Line] | None:
    own, second_best = (
        {plain(heading): name for name, headings in each.items() for heading in headings}
        for each in (layout.columns, layout.second_best)
    )
    for index, (number, row) in enumerate(sheet.grid):
        words = [plain(cell) for cell in row]
        if not set(layout.required) <= {own.get(word) or second_best.get(word) for word in words}:
            continue
        places: dict[str, int] = {}
        for place, word in enumerate(words):
            if word in own and places.setdefault(own[word], place) != place:
                raise _twice(number, row[places[own[word]]], row[place])
        for word, name in second_best.items():
            if word in words and name not in places:
                places[name] = words.index(word)
                if words.count(word) > 1:
                    raise _twice(number, row[places[name]], row[places[name]])
        return list(_lines(sheet, index, row, places))
    return None


def _twice(row: int, first: str, second: str) -> Malformed:
    message = _("Row {row} has two columns for the same thing, {first} and {second}. Keep one.")
    return Malformed(message.format(row=row, first=first[:40], second=second[:40]))


def _without_headings(sheet: Sheet, layout: Layout) -> list[Line] | None:
    wide = (index for index, (_n, row) in enumerate(sheet.grid) if sum(map(bool, row)) > 1)
    start = next(wide, len(sheet.grid))
    names = list(layout.guess(sheet.grid[start:]))
    places = {name: place for place, name in enumerate(names) if name}
    return list(_lines(sheet, start, names, places)) if places else None


def _lines(sheet: Sheet, start: int, heading: list[str], places: dict[str, int]) -> Iterator[Line]:
    check_length(len(sheet.grid))
    if len(heading) > MAX_CSV_COLUMNS:
        raise Malformed(
            _("The file may have {count} columns at most.").format(count=MAX_CSV_COLUMNS)
        )
    above = [cell for _n, row in sheet.grid[:start] for cell in row]
    title = " ".join(filter(None, [sheet.name, *above]))
    headings, known = {name: heading[at] for name, at in places.items()}, set(places.values())
    for number, row in sheet.grid[start:]:
        if row == heading:  # joined files repeat it
            continue
        cells = dict(enumerate(row[: len(heading)]))
        others = {at: cell for at, cell in cells.items() if at not in known}
        yield Line(
            number,
            {name: cells.get(at, "") for name, at in places.items()},
            headings,
            {heading[at]: cell for at, cell in others.items() if cell or heading[at]},
            {n: others[at + 1] for n, at in places.items() if sheet.commas and at + 1 in others},
            title,
            number in sheet.hidden,
            " ".join(filter(None, row[len(heading) :])),
        )
