"""How earlier releases read a sheet: with one bad row refusing all of it."""

from collections.abc import Sequence

from tables.blackjack.refusals import Malformed
from tables.files.spreadsheets import Columns, Layout, Line, read


def read_csv(content: bytes, columns: Columns, required: Sequence[str]) -> list[Line]:
    lines = read(content, Layout(columns, required))
    for line in lines:
        if line.beyond:
            raise Malformed(f"Row {line.number} has more cells than the heading row.")
    return lines


def read_sheet(content: bytes, name: str, columns: Columns, required: Sequence[str]) -> list[Line]:
    return read_csv(content, columns, required)
