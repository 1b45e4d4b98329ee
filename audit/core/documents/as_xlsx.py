"""XLSX: a sheet for each section, with real numbers and dates."""

import io
import re
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any

import xlsxwriter
from django.utils.translation import get_language_bidi

from audit.core.documents.document import Cell, Document, Rate, Section, figure_columns, shown
from tables.models import House

_HEADING = {"bold": True, "font_color": "#ffffff", "bg_color": "#0d3b2e"}
_TOTAL = {"bold": True, "top": 1}
_FIRST_ROW = 3  # under the title, the section's own, and a note


def render(document: Document) -> bytes:
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as workbook:
        workbook.set_properties({"title": document.title})
        style = cache(lambda **how: workbook.add_format(how))
        for section in document.sections:
            sheet = workbook.add_worksheet(re.sub(r"[\[\]:*?/\\']", "", section.title)[:31])
            sheet.write_string(0, 0, f"{document.title}. {document.subtitle}", style(bold=True))
            sheet.write_string(1, 0, f"{section.title}. {section.note}".strip(". "))
            _fill(sheet, section, style)
    return out.getvalue()


def _fill(sheet: Any, section: Section, style: Any) -> None:
    figures = figure_columns(section) or [False] * len(section.columns)
    for column, name in enumerate(section.columns):
        align = "right" if figures[column] else "left"
        sheet.write_string(_FIRST_ROW, column, name, style(align=align, **_HEADING))
    top = _FIRST_ROW + bool(section.columns)
    for number, row in enumerate([*section.rows, section.total], start=top):
        for column, cell in enumerate(row):
            _write(sheet, number, column, cell, style, _TOTAL if row is section.total else {})
    lines = [line for line in (section.columns, *section.rows[:200], section.total) if line]
    for column, cells in enumerate(zip(*lines, strict=True)):
        sheet.set_column(column, column, min(70, 3 + max(len(shown(cell)) for cell in cells)))
    sheet.freeze_panes(top, 0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    if get_language_bidi():
        sheet.right_to_left()


def _write(sheet: Any, row: int, column: int, cell: Cell, style: Any, how: dict[str, Any]) -> None:
    house = House.current()
    match cell:
        case Decimal():
            pattern = ("#,##0." + "0" * house.decimals).rstrip(".")
            sheet.write_number(row, column, cell, style(num_format=pattern, **how))
        case int():
            sheet.write_number(row, column, cell, style(num_format="#,##0", **how))
        case Rate(value, percent):
            number, pattern = (value / 100, "0.0%") if percent else (value, "0.0")
            sheet.write_number(row, column, number, style(num_format=pattern, **how))
        case datetime() if house.repeats(cell):  # a cell's own time has no offset
            sheet.write_string(row, column, shown(cell), style(**how))
        case datetime():
            local = cell.astimezone(house.zone).replace(tzinfo=None, microsecond=0)
            sheet.write_datetime(row, column, local, style(num_format="yyyy-mm-dd hh:mm:ss", **how))
        case date():
            sheet.write_datetime(row, column, cell, style(num_format="yyyy-mm-dd", **how))
        case _:  # never `write`, which would take a leading = for a formula
            align = {"align": "right"} if cell is None else {}
            sheet.write_string(row, column, shown(cell), style(**how, **align))
