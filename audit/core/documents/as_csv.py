"""CSV: one section under another, with amounts and dates that no locale touches."""

import csv
import io
from datetime import datetime

from audit.core.documents.document import Cell, Document, Instant, Link, Rate, shown
from tables.models import House

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def render(document: Document) -> bytes:
    out = io.StringIO()
    # Text is always quoted, or a spreadsheet that splits at semicolons would find new cells in it.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(cell_of, (document.title, document.subtitle)))
    for section in document.sections:
        writer.writerow([])
        lines = [[section.title], section.columns, *section.rows, section.total]
        writer.writerows(map(cell_of, line) for line in lines if line)
        if section.note:
            writer.writerow([cell_of(section.note)])
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding


def cell_of(value: Cell) -> object:
    if isinstance(value, datetime):
        return value.astimezone(House.current().zone).isoformat(" ", "seconds")
    if isinstance(value, Rate):
        return value.value
    if value is None or isinstance(value, str | Link | Instant):
        text = "" if value == "-" else shown(value)  # a page has a dash for an empty value
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
    return value
