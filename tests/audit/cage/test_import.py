import io
from datetime import datetime

import openpyxl
import pytest
from django.utils import translation

from audit.core.period import NAMED
from audit.models import Shift
from tables.errors import Refusal
from tables.floor import book
from tables.floor.tray.ledger import Ledger
from tables.models import Event
from tests.audit.books import Books
from tests.audit.cage.conftest import drops_of
from tests.forms import answering, errors, previewed, sent_on, soup
from tests.imports import counts, reading, refusal, sample


def read(content):
    found = reading("drops")(content)
    return found.problems or drops_of(found)


def cash():
    return [Ledger.of(shift).cash for shift in (1, 2, 3)]


def test_files_as_spreadsheets_save_them_read_the_same():
    day, file, saved = Shift.objects.first().gaming_day, openpyxl.Workbook(), io.BytesIO()
    at = datetime.combine(day, datetime.min.time())
    for row in (
        ["Count room"],
        [],
        ["Date", "Table", "Cash (EUR)"],
        [at, "BJ1", 7600.5],
        [],
        [at, "BJ2", 1250],
    ):
        file.active.append(row)
    file.save(saved)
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
        ("BJ9;5;;", "Row 2: The house has no table 'BJ9'"),
        ("BJ1;5;;3", "Row 2: BJ1 has no such shift"),
        ("BJ1;5;;1\nBJ1;5;;", "Row 3: Row 2 already has the drop of shift 1"),
        ("BJ1;5;;\nTotal;6;;", "Row 3: The total is 6.00"),
    ],
)
def test_a_doubtful_row_is_named(rows, message):
    [problem] = read(f"table;amount;date;shift\n{rows}")
    assert problem.startswith(message)


def test_what_is_loaded_is_what_was_previewed_and_only_once(house, office, tables):
    cashier = office("cashier")
    stale = previewed(cashier, "drops", "table,amount\nBJ1,10\nBJ2,20")
    Books(house, tables[1]).drop(25, 3)
    assert "Row 3: BJ2 has no such shift" in errors(sent_on(cashier, stale))
    assert cash() == [None, None, 25_00]

    fresh, twin = (previewed(cashier, "drops", "table,amount\nBJ1,10") for _ in range(2))
    assert "1 added" in cashier.get(sent_on(cashier, fresh).url).text
    assert "the preview has changed" in sent_on(cashier, twin).text
    assert (cash(), Event.objects.filter(kind="drop").count()) == ([10_00, 10_00, 25_00], 3)


@pytest.mark.parametrize(
    "shifts", ["Table,Cash\nBJ1,70\nBJ2,2", "Table;Shift;Cash\nBJ1;1 2;70\nBJ2;3;2"]
)
def test_a_file_that_is_sent_twice_changes_nothing_the_second_time(house, shifts):
    send = house.callers["cashier"].upload
    assert counts(send("drops", shifts)) == (2, 0)
    events = Event.objects.count()
    assert (counts(send("drops", shifts)), Event.objects.count()) == ((0, 0), events)
    assert "Row 2" in refusal(send("drops", shifts.replace("70", "71")))
    assert cash() == [70_00, 70_00, 2_00]


def test_a_load_that_is_cut_off_or_overtaken_leaves_nothing(house, tables, monkeypatch):
    content, append = "Table,Cash\nBJ1,70\nBJ2,2", book._append_long

    def killed(links):
        if links[0].record.stream == "BJ2":
            raise KeyboardInterrupt
        return append(links)

    with monkeypatch.context() as patch:
        patch.setattr(book, "_append_long", killed)
        with pytest.raises(KeyboardInterrupt):
            house.callers["cashier"].upload("drops", content)
    planned = reading("drops")(content)
    Books(house, tables[1]).drop(25, 3)
    with pytest.raises(Refusal, match="Shift 3 has its drop"):
        planned.save()
    assert cash() == [None, None, 25_00]


@pytest.mark.parametrize(
    "content",
    [
        sample("count-by-denomination.csv"),
        'Table,Denomination,Notes,Amount\nBJ1,100,70,"7,000"\nBJ2,20,10,200',
        "Table,Denomination,Quantity\nBJ1,100,50\n,50,40\nBJ2,20,10",
        "Bord;Valör;Antal;Belopp\nBJ1;100;69;6 900\nBJ2;20;10;200\nBJ1;Mynt;;100\nSumma;;;7 200",
        "Table,Denom,Qty,Total\nBJ1,100,50,5000\nBJ1,50,40,2000\nBJ1,Total,90,7000\nBJ2,20,10,200",
        "Table,Denom,Qty,Total\nBJ1,100,70,7000\nBJ1,50,,\nBJ1,,70,7000\nBJ2,20,10,200",
        "Table,100,50,20\nBJ1,50,40,\nBJ2,0,-,10\nTotal,50,40,10",
        "Table;€100;50s;x20;Total\nBJ1;50;40;0;7 000\nBJ2;0;0;10;200",
        'Table,Cash\nBJ1,"7,000"\nBJ2,200',
    ],
)
def test_a_count_by_denomination_is_added_up_for_each_table(house, content):
    rows = house.callers["cashier"].upload("drops", content, preview="1").json()["rows"]
    assert [(row["table"], row["cash"]) for row in rows] == [("BJ1", "7000.00"), ("BJ2", "200.00")]
    assert cash() == [None] * 3
    assert counts(house.callers["cashier"].upload("drops", content)) == (2, 0)
    assert cash() == [7000_00, 7000_00, 200_00]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("BJ1,100,50,500", "Row 2: 500.00 is not what these notes of 100.00 come to"),
        ("BJ1,100,5,500\nBJ1,100,5,500", "Row 3: This box has that denomination"),
        ("BJ1,Markers,1,500", "Row 2: 'Markers' is not cash"),
    ],
)
def test_a_denomination_that_does_not_add_up_is_named(rows, message):
    [problem] = read(f"Table,Denomination,Notes,Amount\n{rows}")
    assert problem.startswith(message)


@pytest.mark.parametrize(
    "content",
    [
        sample("count-notes-and-value.csv"),
        "Table,Total,Worth\nBJ1,90,7000",
        "Table,Amount,Value\nBJ1,90,7000",
        "Table,Value,Count\nBJ1,100,70",
        "Table,Denomination,Total\nBJ1,10,700",
        "Table,100,50,Total\nBJ1,50,40,90",
        "Table,100,50,Total\nBJ1,50,40,7100",
        "Table,Bills,Markers,Drop\nBJ1,7000,500,7500",
    ],
)
def test_a_person_says_which_of_two_figures_is_the_cash(house, content):
    assert "the one for Cash?" in refusal(house.callers["cashier"].upload("drops", content))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Table,100,50\nBJ1,5000,2000", "What stands under each denomination?"),
        ("Table,100,50,Coins\nBJ1,50,40,12.50", "'Coins' the one for Cash?"),
        ("Table,1E+02,50\nBJ1,5E+01,40", "'1E+02' the one for Cash?"),
        ("Table,Cash\nBJ2,5\nBJ2,6", "Row 3: Row 2 already has"),
        ("Table,Type,Amount\nBJ1,Cash,70\nBJ2,Marker,10", "Row 3: 'Marker' is not cash"),
        ("Table,Total #\nBJ1,90", "No column is taken for Cash"),
    ],
)
def test_a_count_that_could_book_the_wrong_money_is_refused(house, content, message):
    for preview in "01":
        answer = house.callers["cashier"].upload("drops", content, preview=preview)
        assert refusal(answer).count(message) == 1


def test_a_person_says_how_amounts_are_written_and_what_stands_under_a_denomination(office):
    cashier = office("cashier")
    for content, answers in {
        "Table,100,50\nBJ1,5000,2000": {"each denomination": "Cash"},
        "Table;Cash\nBJ2;1.250": {"How are amounts": "7.600,50"},
    }.items():
        asked = previewed(cashier, "drops", content)
        sent_on(cashier, sent_on(cashier, asked, **answering(asked, answers)))
    assert cash() == [7000_00, 7000_00, 1250_00]


def test_a_preview_shows_what_was_understood_even_if_no_shift_waits(house):
    send = house.callers["cashier"].upload
    counts(send("drops", "Table,Cash\nBJ2,5"))
    seen = send("drops", sample("count-by-denomination.csv"), preview="1").json()
    rows = [(row["outcome"], row["cash"]) for row in seen["rows"]]
    assert rows == [("added", "7000.00"), ("refused", "200.00")]
    assert seen["problems"] == [refusal(send("drops", sample("count-by-denomination.csv")))]
    assert cash() == [None, None, 5_00]


def test_the_choice_of_the_cash_column_is_remembered_for_the_api(house, office):
    cashier = office("cashier")
    asked = previewed(cashier, "drops", sample("count-notes-and-value.csv"))
    seen = sent_on(cashier, asked, **answering(asked, {"Value": "Cash"}))
    assert "7,000.00" in soup(seen).select_one("tfoot").text
    assert sent_on(cashier, seen).status_code == 302
    assert counts(house.callers["cashier"].upload("drops", "Table,Total,Value\nBJ2,3,60")) == (1, 0)
    assert cash() == [7000_00, 7000_00, 60_00]


def test_unknown_tables_are_named_and_may_be_given_or_left_out(house, office):
    cashier, send = office("cashier"), house.callers["cashier"].upload
    assert "has no table 'T-1'" in refusal(send("drops", "Table,Cash\nT-1,5\nT-2,6"))
    page = previewed(cashier, "drops", "Table,Cash\nT-1,5\nRoulette,6\nTotal,11")
    assert "2 (The house has no table 'T-1'.)" in errors(page)
    seen = sent_on(cashier, page, **answering(page, {"'T-1'": "BJ2"}))
    assert sent_on(cashier, seen).status_code == 302
    assert counts(send("drops", "Table,Cash\nBJ1,7\nRoulette,9")) == (1, 0)
    assert cash() == [7_00, 7_00, 5_00]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Table,Cash (USD)\nBJ1,5", "in USD"),
        ("Table,Cash (usd)\nBJ1,5", "in usd"),
        ("Table,Cash ($)\nBJ1,5", "in $"),
        ("Table,Night of,Cash\nBJ1,2026-01-31,5", "the one for Gaming day?"),
    ],
)
def test_a_column_that_may_change_the_meaning_is_not_passed_over(text, message):
    assert message in read(text)[0]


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
