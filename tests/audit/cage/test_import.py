import io
from datetime import datetime

import openpyxl
import pytest
from django.utils import translation

from audit.cage import drops
from audit.core.period import NAMED
from audit.models import Shift
from tables.errors import Malformed
from tests.audit.books import Books
from tests.forms import errors, filled_in, submit


def read(content):
    found = drops.preview(content if isinstance(content, bytes) else content.encode())
    return found.problems or [drop[1:] for drop in found.drops]


def test_files_as_spreadsheets_save_them_read_the_same():
    day, book, saved = Shift.objects.first().gaming_day, openpyxl.Workbook(), io.BytesIO()
    at = datetime.combine(day, datetime.min.time())
    for row in (
        ["Count room"],
        [],
        ["Date", "Table", "Cash (EUR)"],
        [at, "BJ1", 7600.5],
        [],
        [at, "BJ2", 1250],
    ):
        book.active.append(row)
    book.save(saved)
    expected = [("BJ1", [1, 2], 760050), ("BJ2", [3], 125000)]
    assert read(saved.getvalue()) == expected
    for text in (
        "table,amount\nBJ1,7600.50\nBJ2,1250\n",
        "\ufeffCount room;;\r\n;;\r\nDatum;Bord;Belopp\r\n"
        f"{day:%d.%m.%Y};bj 1;7.600,50\r\n;;\r\n{day};BJ2;1.250 €\r\n",
        'Table,Shifts,Cash\nBJ1,"1, 2","€7,600.50"\nBJ2,3,"1,250"\nTotal,,"8,850.50"\n',
        "Table\tDrop\nBJ1\t7\u00a0600,5\nBJ2\t1 250\n",
        "Bord;Kontanter EUR;Valuta\nBJ1;7 600,50;eur\nBJ2;1 250:-;€\nTotalt;8 850,50\n",
        f"طاولة;النقد;تاريخ\nBJ1;٧٦٠٠٫٥;{day:%Y/%m/%d}\nBJ2;١٢٥٠;\n".replace("/1", "/١"),
    ):
        assert read(text) == expected, text


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("BJ1;1.250;;", "Row 2: '1.250' can be read in two ways"),
        ("BJ1;5;01/02/2027;", "Row 2: '01/02/2027' can be read in two ways"),
        ("BJ1;$5;;", "Row 2: '$5' is not an amount"),
        ("BJ1;;;", "Row 2: The amount is blank"),
        ("BJ9;5;;", "Row 2: There is no table 'BJ9'"),
        ("BJ1;5;;3", "Row 2: BJ1 has no such shift"),
        ("BJ1;5;;1\nBJ1;5;;", "Row 3: Row 2 already has the drop of shift 1"),
        ("BJ1;5;;\nTotal;6;;", "Row 3: The total is 6.00"),
    ],
)
def test_a_doubtful_row_is_named(rows, message):
    [problem] = read(f"table;amount;date;shift\n{rows}")
    assert problem.startswith(message)


def test_a_file_is_previewed_and_then_loaded_whole_and_once(house, office, tables):
    cashier, file = office("cashier"), {"file": ("d.csv", b"table,amount\nBJ1,10\nBJ2,20")}
    stale = filled_in(submit(cashier, "/cage/import/", "#upload", file), "#load")
    Books(house, tables[1]).drop(20, 3)
    assert "Nothing was loaded" in cashier.post("/cage/import/", stale, follow=True).text
    assert list(Shift.objects.filter(table="BJ1", has_drop=True)) == []

    file = {"file": ("d.csv", b"table,amount\nBJ1,10")}
    fresh, twin = (
        filled_in(submit(cashier, "/cage/import/", "#upload", file), "#load") for _ in range(2)
    )
    assert "Drops loaded: 1" in cashier.post("/cage/import/", fresh, follow=True).text
    assert "loaded already" in cashier.post("/cage/import/", twin, follow=True).text
    assert "loaded already" in errors(submit(cashier, "/cage/import/", "#upload", file))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Table,Cash (USD)\nBJ1,5", "in USD"),
        ("Table,Cash (usd)\nBJ1,5", "in usd"),
        ("Table,Cash ($)\nBJ1,5", r"in \$"),
        ("Table,Night of,Cash\nBJ1,2026-01-31,5", "call it Date"),
    ],
)
def test_a_column_that_may_change_the_meaning_is_not_passed_over(text, message):
    with pytest.raises(Malformed, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Table,Cash,Bills\nBJ1,700,14\nBJ2,1250,125",
        "Table,Cash,Bills\nBJ1,700.00,140\nBJ2,1250.00,25",
        "Table;Cash;Bills\nBJ1;700;140\nBJ2;1250;25",
    ],
)
def test_a_column_of_numbers_beside_the_amount_is_no_part_of_it(text):
    assert read(text) == [("BJ1", [1, 2], 70000), ("BJ2", [3], 125000)]


@pytest.mark.parametrize("language", ["en", "sv", "hu", "ar"])
def test_a_shift_goes_by_the_name_that_the_reports_give_it(language):
    day = Shift.objects.get(pk=3).gaming_day
    with translation.override(language):
        labels = {name: str(label) for name, label in NAMED.items()}
    for name, label in labels.items():
        assert read(f"Table,Date,Shift,Cash\nBJ2,{day},{label},5") == read(
            f"Table,Date,Shift,Cash\nBJ2,{day},{name},5"
        )
    found = [read(f"Table,Date,Shift,Cash\nBJ2,{day},{label},5") for label in labels.values()]
    assert found.count([("BJ2", [3], 500)]) == 1


@pytest.mark.parametrize("row", ["7,600", "€7,600.50,", "7,600 (2 torn)", "٧,٦٠٠", "7.600,50"])
def test_an_amount_that_a_comma_may_have_cut_in_two_is_named(row):
    [problem] = read(f"Table,Cash,Note\nBJ1,{row}\nBJ2,950.00,2 torn notes")
    assert problem.startswith("Row 2:")
    assert "may be one amount or two cells" in problem


@pytest.mark.parametrize("currency", ["USD", "R"])
def test_a_row_in_another_currency_is_named(currency):
    [problem] = read(f"Table,Cash,Currency\nBJ1,5,EUR\nBJ2,5,{currency}")
    assert problem.startswith(f"Row 3: The amounts are in {currency},")


def test_the_preview_shows_what_it_did_not_read(office):
    file = {"file": ("d.csv", b"Table,Cash,Note\nBJ1,7600,50")}
    assert "Note: 50" in submit(office("cashier"), "/cage/import/", "#upload", file).text
