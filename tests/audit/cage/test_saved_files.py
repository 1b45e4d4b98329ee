"""Each file gives the clean file's drops, or says what is in the way."""

from datetime import date, timedelta

import pytest
from babel.dates import format_date
from django.utils import translation

from audit.models import Shift
from tests.audit.cage.conftest import drops_of
from tests.imports import reading
from tests.workbooks import formatting, hiding, rewritten, workbook

CLEAN = [("BJ1", [1, 2], 7600_00), ("BJ2", [3], 1250_00)]
ROWS = (["Table", "Cash"], ["BJ1", 7600], ["BJ2", 1250])
TEXT = "Table,Cash\nBJ1,7600\nBJ2,1250\n"
SHEET = "xl/worksheets/sheet1.xml"


def previewed(content, **answers):
    return reading("drops", **answers)(content)


def outcome(content, **answers):
    found = previewed(content, **answers)
    asked = [each.label for each in found.questions.asked.values() if not each.is_settled]
    return drops_of(found), found.problems, found.warnings + asked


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
        assert outcome(text.encode(encoding), encoding="cp1252") == (CLEAN, [], []), encoding


def test_the_usual_spellings_give_the_same_drops():
    for text in (
        "Table,Total Drop\nBJ-1,7600 eur\nBJ02,EUR 1250",
        "Table,Cash\nBlackjack 1,7600\nbj 2,1250",
        "Table,Cash\nBJ1,7600\nSubtotal,7600\nBJ2,1250\nSubtotal,1250\nTotal,8850",
        "Table,Notes,Amount\nBJ1,76,7600\nBJ2,25,1250",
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


def test_a_month_may_come_first_if_a_date_or_a_person_says_so():
    Shift.objects.filter(table="BJ1").update(gaming_day=date(2026, 3, 4))
    Shift.objects.filter(table="BJ2").update(gaming_day=date(2026, 3, 14))
    assert outcome("Date,Table,Cash\n3/4/2026,BJ1,7600\n3/14/2026,BJ2,1250") == (CLEAN, [], [])
    assert outcome("Date,Table,Cash\n3/4/2026,BJ1,7600")[2] == ["What comes first in a date?"]
    assert outcome("Date,Table,Cash\n3/4/2026,BJ1,7600", dates="mdy") == (CLEAN[:1], [], [])


def test_a_unit_is_asked_about_and_then_applied():
    for text, power in {
        "Table,Cash (thousands)\nBJ1,7.6\nBJ2,1.25": "3",
        "In thousands\nTable,Cash\nBJ1,7.6\nBJ2,1.25": "3",
        "Table,Cash (cents)\nBJ1,760000\nBJ2,125000": "-2",
    }.items():
        asked = previewed(text).questions.asked
        [key] = [key for key in asked if not asked[key].answer]
        assert outcome(text, **{key: power}) == (CLEAN, [], []), text


def test_a_remark_is_left_out_and_listed():
    text = f"{TEXT}\nCounted by,________\nWitness,________"
    assert (outcome(text), list(previewed(text).skipped)) == ((CLEAN, [], []), [5, 6])


def test_a_file_that_may_mean_something_else_is_asked_about():
    other = gaming_day() - timedelta(days=3)
    for content, message in {
        workbook(*ROWS, change=hiding(3)): "hidden in the file, and would be loaded too: 3",
        workbook(*ROWS, change=formatting('"$"#,##0.00', "B2")): "in $, but they would be booked",
        workbook(*ROWS, change=formatting("[$$-409]#,##0", "B3")): "in $, but they would be booked",
        f"Drop in USD\n{TEXT}": "in USD, but they would be booked in EUR",
        f"Count room {other}\n{TEXT}": "would get its drop for the gaming day",
        "Table,Cash (net)\nBJ1,7600\nBJ2,1250": "What does an amount of 1 stand for?",
        f"{TEXT}XY7,300": "The house has no table 'XY7'",
    }.items():
        found, problems, [warning] = outcome(content)
        assert (found, problems) == (CLEAN, []), message
        assert message in warning


def test_our_own_currency_and_day_are_not_asked_about():
    day = gaming_day()
    for content in (
        workbook(*ROWS, change=formatting("[$€-407] #,##0.00", "B2", "B3")),
        f"Drop in EUR for {day}\n{TEXT}",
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
            *previewed(f"{TEXT}AR1,900").skipped.values(),
        ]

    english = message()
    with translation.override(language):
        assert len(message()) == len(english) == 5
        assert not set(message()) & set(english)


@pytest.mark.parametrize(
    ("heading", "cell", "ways"),
    [("Cash", "1.250", "1.25 or as 1250"), ("Amount", "7,600", "7.6 or as 7600")],
)
def test_an_amount_with_two_readings_is_told_a_way_to_write_each(heading, cell, ways):
    [problem] = previewed(f"Table;{heading}\nBJ1;{cell}").problems
    assert problem.endswith(f"Write it as {ways}.")
    for way in ways.split(" or as "):
        assert previewed(f"Table;{heading}\nBJ1;{way}").problems == []


def test_coins_in_a_column_of_their_own_are_not_left_out_in_silence():
    [warning] = previewed("Table,Cash,Coins\nBJ1,500,12").warnings
    assert "'Coins' would not be added" in warning
    for content in ("Table,Cash,Coins\nBJ1,500,0", "Table,Coins,Total\nBJ1,12,512"):
        assert previewed(content).warnings == []
