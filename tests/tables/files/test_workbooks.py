"""Each sheet of a workbook is read from its own part of the archive."""

import io

import pytest
import xlsxwriter

from tables.errors import Malformed
from tables.files import workbooks
from tables.files.cells import identifier
from tests.workbooks import formatting, rewritten, workbook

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
        (LINKS, rb"worksheets/sheet1", b"worksheets/lost", ["Night"]),
        (BOOK, rb'(<sheet name="Day"[^>]*>)(<sheet [^>]*>)', rb"\2\1", ["Night", "Day"]),
    ],
)
def test_each_sheet_has_its_own_hidden_rows(part, pattern, replacement, names):
    found = workbooks.read_workbook(rewritten(chart_and_two_sheets(), part, pattern, replacement))
    last = {"Day": 2, "Night": 3}
    assert [(sheet.name, len(sheet.rows), sheet.hidden) for sheet in found] == [
        (name, last[name], {last[name]}) for name in names
    ]


@pytest.mark.parametrize(
    ("shown_as", "card"),
    [
        ("0000000", "0004711"),
        ("000\\-0000", "000-4711"),
        ('"P-"00000', "P-04711"),
        ("00", "4711"),
        ("#,##0.00", "4711"),
        ("General", "4711"),
    ],
)
def test_a_number_keeps_the_zeros_that_its_cell_only_displays(shown_as, card):
    [sheet] = workbooks.read_workbook(workbook([4711], change=formatting(shown_as, "A1")))
    assert identifier(sheet.rows[0][1][0]) == card


def test_a_small_workbook_that_would_fill_the_memory_is_refused():
    far = workbook(["a"], change=lambda sheet: sheet.cell(50_000, 1000, "x"))
    repeated = workbook(*[["x" * 30_000] * 40] * 100)
    for content in (far, repeated):
        with pytest.raises(Malformed, match="too large"):
            workbooks.read_workbook(content)


@pytest.mark.parametrize(
    ("part", "pattern", "replacement"),
    [(LINKS, rb'"worksheets/', b'"../xl/worksheets/'), (BOOK, rb' r:id="rId2"', b"")],
)
def test_a_sheet_that_cannot_be_found_is_never_taken_for_another(part, pattern, replacement):
    with pytest.raises(Malformed, match="cannot be read as a workbook"):
        workbooks.read_workbook(rewritten(chart_and_two_sheets(), part, pattern, replacement))
