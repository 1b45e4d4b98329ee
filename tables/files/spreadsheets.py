"""Reading the files that people bring, as spreadsheets really save them."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from tables.blackjack.refusals import Malformed

MAX_BYTES = 1024 * 1024
MAX_ROWS = 10_000
MAX_COLUMNS = 50


class Line(NamedTuple):
    number: int
    cells: dict[str, str]
    headings: dict[str, str]  # as the file has them
    others: dict[str, str]  # the cells of unknown columns, by heading
    # For each column, the cell of an unknown one that only a comma parts it from.
    after_comma: dict[str, str]


Grid = list[tuple[int, list[str]]]
Columns = Mapping[str, Sequence[str]]  # each column, and the headings that it goes by


class Number(str):
    """A cell that the spreadsheet itself holds as a number, so its point is a point."""


def read_sheet(content: bytes, name: str, columns: Columns, required: Sequence[str]) -> list[Line]:
    if not name.lower().endswith(".xlsx"):
        return read_csv(content, columns, required)
    _check_size(content)
    found = [
        lines for grid in _sheets(content) if (lines := _under_heading(grid, columns, required))
    ]
    if len(found) > 1:
        raise Malformed("More than one sheet has such rows. Keep one.")
    if not found:
        raise _no_heading(required)
    return found[0]


def _sheets(content: bytes) -> list[Grid]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 20 * MAX_BYTES:
                raise Malformed("The workbook may be 20 MB at most when it is unpacked.")
        sheets = openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=True
        ).worksheets
        tables = [
            islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), MAX_ROWS + 1)
            for sheet in sheets[:20]
        ]
        return [
            [(n, [_cell(value) for value in row]) for n, row in enumerate(rows, 1)]
            for rows in tables
        ]
    except Malformed:
        raise
    except Exception:  # openpyxl raises whatever its parsers do
        raise Malformed("The file cannot be read as XLSX.") from None


def _cell(value: object) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Number(f"{value:.15g}")  # as many digits as a spreadsheet shows
    return "" if value is None else str(value)


def _check_size(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise Malformed("The file may be 1 MB at most.")


def read_csv(content: bytes, columns: Columns, required: Sequence[str]) -> list[Line]:
    """The rows under the heading row, wherever that is and whatever separates its cells."""
    _check_size(content)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Malformed("The file is not UTF-8 text. Save it as CSV UTF-8.") from None
    for delimiter in ",;\t|":
        lines = _under_heading(_grid(text, delimiter), columns, required, delimiter == ",")
        if lines is not None:
            return lines
    raise _no_heading(required)


def _no_heading(required: Sequence[str]) -> Malformed:
    return Malformed(f"No row has all of the headings {', '.join(required)}. Add or rename them.")


def _grid(text: str, delimiter: str) -> Grid:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(rows.line_num, row) for row in rows]
    except csv.Error as error:
        raise Malformed(f"Row {rows.line_num} cannot be read: {error}.") from None


def _under_heading(
    grid: Grid, columns: Columns, required: Sequence[str], commas: bool = False
) -> list[Line] | None:
    if len(grid) > MAX_ROWS:
        raise Malformed(f"The file may have {MAX_ROWS:,} rows at most.")
    names = {_plain(heading): name for name, headings in columns.items() for heading in headings}
    for index, (number, row) in enumerate(grid):
        found = [names.get(_plain(cell)) for cell in row]
        if set(required) <= set(found):
            if twice := next((name for name in found if name and found.count(name) > 1), None):
                raise Malformed(f"Row {number} has two columns for {twice}. Keep one.")
            return list(_lines(grid[index + 1 :], row, found, commas))
    return None


def _lines(grid: Grid, heading: list[str], found: list[str | None], commas: bool) -> Iterator[Line]:
    for number, row in grid:
        cells = [cell if isinstance(cell, Number) else cell.strip() for cell in row]
        if any(cells[len(heading) :]):
            raise Malformed(f"Row {number} has more cells than the heading row.")
        if any(cells) and row != heading:  # joined files repeat their heading
            cells += [""] * len(heading)
            columns = list(zip(found, heading, cells, strict=False))
            yield Line(
                number,
                {name: cell for name, _, cell in columns if name},
                {name: title for name, title, _ in columns if name},
                {title: cell for name, title, cell in columns if not name},
                {
                    name: cell
                    for (name, *_), (other, _, cell) in pairwise(columns)
                    if commas and name and not other
                },
            )


def _plain(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", heading).casefold()
