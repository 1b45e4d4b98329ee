"""CSV: one section under another, with amounts and dates that no locale touches."""

import csv
import io
from datetime import datetime

from audit.exports.document import Cell, Document
from tables.models import House

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def render(document: Document) -> bytes:
    out = io.StringIO()
    # Text is always quoted, or a spreadsheet that splits at semicolons would find new cells in it.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for section in document.sections:
        writer.writerows([[section.title], section.columns])
        writer.writerows(map(_cell, row) for row in section.rows)
        writer.writerow([])
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses another encoding


def _cell(value: Cell) -> object:
    if isinstance(value, datetime):
        return value.astimezone(House.current().zone).isoformat(" ", "seconds")
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return value
