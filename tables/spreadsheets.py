"""Reading the files that people bring, as spreadsheets really save them."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tables.blackjack.refusals import Malformed

MAX_BYTES = 1024 * 1024
MAX_ROWS = 10_000


class Line(NamedTuple):
    number: int
    cells: dict[str, str]


Grid = list[tuple[int, list[str]]]
Columns = Mapping[str, Sequence[str]]  # each column, and the headings that it goes by


def read_csv(content: bytes, columns: Columns, required: Sequence[str]) -> list[Line]:
    """The rows under the heading row, wherever that is and whatever separates its cells."""
    if len(content) > MAX_BYTES:
        raise Malformed("The file may be 1 MB at most.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed("The file is not UTF-8 text. Save it as CSV UTF-8.") from None
    for delimiter in ",;\t|":
        lines = under_heading(_grid(text, delimiter), columns, required)
        if lines is not None:
            return lines
    raise no_heading(required)


def no_heading(required: Sequence[str]) -> Malformed:
    return Malformed(f"No row has the headings {', '.join(required)}. Add one above the data.")


def _grid(text: str, delimiter: str) -> Grid:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(rows.line_num, row) for row in rows]
    except csv.Error as error:
        raise Malformed(f"Row {rows.line_num} cannot be read: {error}.") from None


def under_heading(grid: Grid, columns: Columns, required: Sequence[str]) -> list[Line] | None:
    if len(grid) > MAX_ROWS:
        raise Malformed(f"The file may have {MAX_ROWS:,} rows at most.")
    names = {_plain(heading): name for name, headings in columns.items() for heading in headings}
    for index, (number, row) in enumerate(grid):
        found = [names.get(_plain(cell)) for cell in row]
        if set(required) <= set(found):
            if twice := next((name for name in found if name and found.count(name) > 1), None):
                raise Malformed(f"Row {number} has two columns for {twice}. Keep one.")
            return list(_lines(grid[index + 1 :], row, found))
    return None


def _lines(grid: Grid, heading: list[str], found: list[str | None]) -> Iterator[Line]:
    for number, row in grid:
        cells = [cell.strip() for cell in row]
        if any(cells[len(heading) :]):
            raise Malformed(f"Row {number} has more cells than the heading row.")
        if any(cells) and row != heading:  # joined files repeat their heading
            cells += [""] * len(heading)
            yield Line(number, {name: c for name, c in zip(found, cells, strict=False) if name})


def _plain(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", heading).casefold()
