"""Each file gives the clean file's drops, or says what is in the way."""

from datetime import date, timedelta

import pytest
from babel.dates import format_date
from django.utils import translation

from audit.cage import drops
from audit.models import Shift
from tests.workbooks import formatting, hiding, rewritten, workbook

CLEAN = [("BJ1", [1, 2], 7600_00), ("BJ2", [3], 1250_00)]
ROWS = (["Table", "Cash"], ["BJ1", 7600], ["BJ2", 1250])
TEXT = "Table,Cash\nBJ1,7600\nBJ2,1250\n"
SHEET = "xl/worksheets/sheet1.xml"


def previewed(content):
    return drops.preview(content if isinstance(content, bytes) else content.encode())


def outcome(content):
    found = previewed(content)
    return [drop[1:] for drop in found.drops], found.problems, list(found.warnings)


def gaming_day():
    return Shift.objects.get(pk=3).gaming_day


def test_a_sheet_is_read_to_its_last_row_whatever_size_it_states():
    small = rewritten(workbook(*ROWS), SHEET, rb'dimension ref="[^"]*"', b'dimension ref="A1:A2"')
    large = workbook(*ROWS, change=formatting("0.00", "B20000"))
    assert [outcome(each) for each in (small, large)] == [(CLEAN, [], [])] * 2


def test_a_workbook_with_macros_is_read():
    plain = rb"openxmlformats-officedocument.spreadsheetml.sheet.main"
    macros = b"ms-excel.sheet.macroEnabled.main"
    xlsm = rewritten(workbook(*ROWS), "[Content_Types].xml", plain, macros)
    assert outcome(xlsm) == (CLEAN, [], [])


def test_every_encoding_that_excel_saves_in_gives_the_same_drops():
    text = "Räknerum\r\nBord\tBelopp\r\nBJ1\t7\u00a0600,00 €\r\nBJ2\t1\u00a0250,00 €\r\n"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
        assert outcome(text.encode(encoding)) == (CLEAN, [], []), encoding


def test_the_usual_spellings_give_the_same_drops():
    for text in (
        "Table,Total Drop\nBJ-1,7600 eur\nBJ02,EUR 1250",
        "Table,Cash\nBlackjack 1,7600\nbj 2,1250",
        "Table,Cash\nBJ1,7600\nSubtotal,7600\nBJ2,1250\nSubtotal,1250\nTotal,8850",
        "Table,Bills,Markers,Drop\nBJ1,7600,0,7600\nBJ2,1250,-,1250",
    ):
        assert outcome(text) == (CLEAN, [], []), text
    assert outcome("Table,Cash\nBJ2,-") == ([("BJ2", [3], 0)], [], [])


def test_a_day_may_be_written_in_any_way_that_has_one_meaning():
    day = gaming_day()
    serial = (day - date(1899, 12, 30)).days
    named = [format_date(day, "long", locale=each) for each in ("en", "en_GB", "sv", "hu", "ar")]
    for cell in (
        *named,
        f"{day:%d-%b-%y}",
        f"{day} 21:30",
        f"{day}T21:30:00",
        serial,
        serial + 0.9,
    ):
        text = f"Date;Table;Cash\n{cell};BJ1;7600\n{cell};BJ2;1250"
        assert outcome(text) == (CLEAN, [], []), cell


def test_what_was_worked_out_or_left_out_is_said():
    for text, message in {
        "Table,Cash (thousands)\nBJ1,7.6\nBJ2,1.25": "multiplied by 1000",
        "Table,Cash (000s)\nBJ1,7.6\nBJ2,1.25": "multiplied by 1000",
        "Table,Cash (cents)\nBJ1,760000\nBJ2,125000": "multiplied by 0.01",
        "Table,Bills,Markers,Drop\nBJ1,7600,500,8100\nBJ2,1250,0,1250": "notes and coins",
        f"{TEXT}AR1,900\nRoulette 2,50\nTotal,9800": "other games, and are left out: 4 (AR1), 5",
        f"{TEXT}\nCounted by,________\nWitness,________": "hold no drop, and are left out: 5",
    }.items():
        assert outcome(text) == (CLEAN, [], []), text
        assert message in " ".join(previewed(text).notes)


def test_a_file_that_may_mean_something_else_is_asked_about():
    other = gaming_day() - timedelta(days=3)
    for content, message in {
        workbook(*ROWS, change=hiding(3)): "hidden in the file, and would be loaded too: 3",
        workbook(*ROWS, change=formatting('"$"#,##0.00', "B2")): "in $, but they would be booked",
        workbook(*ROWS, change=formatting("[$$-409]#,##0", "B3")): "in $, but they would be booked",
        f"Drop in USD\n{TEXT}": "in USD, but they would be booked in EUR",
        f"Count room {other}\n{TEXT}": "would get its drop for the gaming day",
        f"Table,Cash,Count date\nBJ1,7600,{other}\nBJ2,1250,{other}": "for the gaming day",
        "Table,Markers,Drop\nBJ1,500,7600\nBJ2,0,1250": "may include markers",
        "Table,Cash (net)\nBJ1,7600\nBJ2,1250": "may change what the amounts mean",
        f"{TEXT}XY7,300": "no such tables, so these rows would be left out: 4 (XY7)",
    }.items():
        found, problems, [warning] = outcome(content)
        assert (found, problems) == (CLEAN, []), message
        assert message in warning


def test_our_own_currency_and_day_are_not_asked_about():
    day = gaming_day()
    for content in (
        workbook(*ROWS, change=formatting("[$€-407] #,##0.00", "B2", "B3")),
        f"Drop in EUR for {day}\n{TEXT}",
        f"Table,Cash,Count date\nBJ1,7600,{day}\nBJ2,1250,{day + timedelta(days=1)}",
    ):
        assert outcome(content) == (CLEAN, [], [])


def test_a_formula_counts_only_once_it_has_been_calculated():
    never = workbook(*ROWS[:2], ["BJ2", "=1000+250"])
    [problem] = previewed(never).problems
    assert problem.startswith("Row 3")
    assert "formula" in problem
    calculated = rewritten(never, SHEET, rb"</f><v ?(/>|></v>)", b"</f><v>1250</v>")
    assert outcome(calculated) == (CLEAN, [], [])


def test_a_subtotal_that_its_rows_do_not_make_is_named():
    [problem] = previewed("Table,Cash\nBJ1,7600\nSubtotal,7500\nBJ2,1250").problems
    assert problem == "Row 3: The total is 7500.00, but the rows above add up to 7600.00."


@pytest.mark.parametrize("language", ["sv", "hu", "ar"])
def test_the_cause_is_named_in_the_readers_language(language):
    def message():
        return [
            *previewed(workbook(*ROWS[:2], ["BJ2", "=1"])).problems,
            *previewed("Table;Cash\nBJ1;1.250\nBJ2;1000000000000000000000").problems,
            *previewed(f"Drop in USD\n{TEXT}").warnings,
            *previewed(f"{TEXT}AR1,900").notes,
        ]

    english = message()
    with translation.override(language):
        assert len(message()) == len(english) == 5
        assert not set(message()) & set(english)


def test_the_preview_lists_as_not_read_only_what_was_not_read():
    found = previewed("Table,Bills,Markers,Drop\nBJ1,7600,500,8100\nBJ2,1250,0,1250")
    assert found.unread[2] == "Markers: 500; Drop: 8100"


@pytest.mark.parametrize(
    ("heading", "cell", "ways"),
    [("Cash", "1.250", "1.25 or as 1250"), ("Cash (thousands)", "7.605", "7.6050 or as 7605")],
)
def test_an_amount_with_two_readings_is_told_a_way_to_write_each(heading, cell, ways):
    [problem] = previewed(f"Table;{heading}\nBJ1;{cell}").problems
    assert problem.endswith(f"Write it as {ways}.")
    for way in ways.split(" or as "):
        assert previewed(f"Table;{heading}\nBJ1;{way}").problems == []
