"""Making XLSX files, as Excel does and as other programs do."""

import io
import re
import zipfile

import openpyxl


def workbook(*rows, change=lambda sheet: None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(saved)
    return saved.getvalue()


def rewritten(content, part, pattern, replacement):
    """With something in its XML that openpyxl would not write."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(saved, "w") as new:
        parts = {name: old.read(name) for name in old.namelist()}
        parts[part], found = re.subn(pattern, replacement, parts[part])
        assert found
        for name, data in parts.items():
            new.writestr(name, data)
    return saved.getvalue()


def formatting(number_format, *cells):
    def change(sheet):
        for cell in cells:
            sheet[cell].number_format = number_format

    return change


def hiding(row):
    def change(sheet):
        sheet.row_dimensions[row].hidden = True

    return change
