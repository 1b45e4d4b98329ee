"""A flat file: one header and its rows, which any tool can load. It is made a piece at a time."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from more_itertools import chunked

from audit.core.documents.as_csv import cell_of
from audit.core.documents.document import Cell

CSV = "text/csv; charset=utf-8"
_ROWS = 1000  # in a piece


def csv_of(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """Yield the file in pieces."""
    return pieces_of(chain([columns], map(plain, rows)))


def plain(cells: Iterable[Cell]) -> list[object]:
    """Return cells as a file has them. A figure that nobody has counted is left empty."""
    return ["" if cell is None else cell_of(cell) for cell in cells]


def pieces_of(rows: Iterator[Sequence[object]]) -> Iterator[bytes]:
    """Yield rows whose cells are plain already, as CSV."""
    for some in chunked(rows, _ROWS):
        text = _written(some, csv.QUOTE_MINIMAL)
        if ";" in text:
            text = "".join(map(_unsplittable, some))
        yield text.encode()


def _unsplittable(row: Sequence[object]) -> str:
    """Write one row so that a spreadsheet that splits at semicolons finds no new cells in it."""
    text = _written([row], csv.QUOTE_MINIMAL)
    return _written([row], csv.QUOTE_ALL) if ";" in text else text


def _written(rows: Iterable[Sequence[object]], quoting: Any) -> str:
    out = io.StringIO()
    csv.writer(out, quoting=quoting).writerows(rows)
    return out.getvalue()
