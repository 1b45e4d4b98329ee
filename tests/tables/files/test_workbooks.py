"""Each sheet of a workbook is read from its own part of the archive."""

import io

import pytest
import xlsxwriter

from tables.files import workbooks
from tests.workbooks import rewritten

BOOK, LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"


def chart_and_two_sheets():
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Day!$A$1:$A$2"})
        book.add_chartsheet().set_chart(chart)
        for name, rows in (("Day", 2), ("Night", 3)):
            sheet = book.add_worksheet(name)
            sheet.write_column(0, 0, [name] * rows)
            sheet.set_row(rows - 1, options={"hidden": True})
    return saved.getvalue()


@pytest.mark.parametrize(
    ("part", "pattern", "replacement", "names"),
    [
        (LINKS, rb'"worksheets/', b'"worksheets/', ["Day", "Night"]),
        (LINKS, rb'"worksheets/', b'"/xl/worksheets/', ["Day", "Night"]),
        (LINKS, rb'"worksheets/', b'"../xl/worksheets/', ["Day", "Night"]),
        (LINKS, rb"worksheets/sheet1", b"worksheets/lost", ["Night"]),
        (BOOK, rb'(<sheet name="Day"[^>]*>)(<sheet [^>]*>)', rb"\2\1", ["Night", "Day"]),
        (BOOK, rb' r:id="rId2"', b"", ["Night"]),
    ],
)
@pytest.mark.filterwarnings("ignore:File contains an invalid specification")
def test_each_sheet_has_its_own_hidden_rows(part, pattern, replacement, names):
    found = workbooks.sheets(rewritten(chart_and_two_sheets(), part, pattern, replacement))
    last = {"Day": 2, "Night": 3}
    assert [(sheet.name, len(sheet.grid), sheet.hidden) for sheet in found] == [
        (name, last[name], {last[name]}) for name in names
    ]
