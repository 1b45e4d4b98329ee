"""A flat file: one header and its rows, which any tool can load. It is made a piece at a time."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from audit.core.documents.as_csv import cell_of
from audit.core.documents.document import Cell

CSV = "text/csv; charset=utf-8"
_ROWS = 1000  # in a piece


def csv_of(columns: Sequence[str], rows: Iterable[Sequence[Cell]]) -> Iterator[bytes]:
    """Yield the file in pieces. A figure that nobody has counted is left empty."""
    lines = chain([columns], rows)
    while some := list(islice(lines, _ROWS)):
        out = io.StringIO()
        for row in some:
            cells = ["" if cell is None else cell_of(cell) for cell in row]
            # A spreadsheet that splits at semicolons would find new cells in unquoted text.
            splits = any(isinstance(cell, str) and ";" in cell for cell in cells)
            csv.writer(out, quoting=csv.QUOTE_ALL if splits else csv.QUOTE_MINIMAL).writerow(cells)
        yield out.getvalue().encode()
