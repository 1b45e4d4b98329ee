"""A drop is booked once, and for the amount that was meant."""

from audit.core import indexing
from audit.models import Shift
from tables.floor.tray.ledger import Ledger
from tests.forms import confirmed, errors, filled_in, submit, warnings
from tests.workbooks import workbook

PAGE = "/imports/drops/"


def upload(cashier, content):
    return submit(cashier, PAGE, "#upload", {"file": ("drop", content)})


def load(cashier, preview):
    return cashier.post(PAGE, filled_in(preview, "#load"), follow=True)


def another_shift(table):
    table.open_shift()
    table.close_shift()
    indexing.catch_up()
    return Shift.objects.latest("id")


def test_the_same_row_in_another_format_is_asked_about(office, tables):
    cashier, day = office("cashier"), Shift.objects.get(pk=3).gaming_day
    first = load(cashier, upload(cashier, f"Date,Table,Shift,Cash\n{day},BJ2,,7600.00".encode()))
    assert "1 added" in first.text

    later = another_shift(tables[1])
    again = upload(cashier, workbook(["Date", "Table", "Shift", "Cash"], [day, "BJ2", None, 7600]))
    assert "Is this a new count?" in warnings(again)
    assert "Is this a new count?" in warnings(load(cashier, again))
    assert Ledger.of(later.pk).cash is None


def test_the_same_bytes_load_for_a_later_shift_once_confirmed(office, tables):
    cashier, file = office("cashier"), b"Table,Cash\nBJ2,500"
    load(cashier, upload(cashier, file))
    later = another_shift(tables[1])
    assert confirmed(cashier, upload(cashier, file)).status_code == 302
    assert [Ledger.of(shift).cash for shift in (3, later.pk)] == [500_00, 500_00]


def test_a_drop_that_was_typed_is_recognised_in_a_file_and_the_other_way_round(office, tables):
    cashier = office("cashier")
    submit(cashier, "/cage/drop/?shift=3", "form:has([name=cash])", cash="500")
    later = another_shift(tables[1])
    asked = "BJ2 already has a drop of 500.00, for shift 3."
    assert asked in warnings(upload(cashier, b"Table,Cash\nBJ1,20\nBJ2,500"))

    load(cashier, upload(cashier, b"Table,Cash\nBJ2,700"))
    last = another_shift(tables[1])
    typed = submit(cashier, f"/cage/drop/?shift={last.pk}", "form:has([name=cash])", cash="700")
    assert f"a drop of 700.00, for shift {later.pk}." in warnings(typed)


def test_a_typed_drop_is_never_guessed_at_and_is_named_once_it_is_in(office):
    cashier, form = office("cashier"), ("/cage/drop/?shift=3", "form:has([name=cash])")
    cashier.cookies["django_language"] = "sv"
    assert "två sätt" in errors(submit(cashier, *form, cash="7,600"))
    assert Ledger.of(3).cash is None

    saved = submit(cashier, *form, cash="7 600")
    assert Ledger.of(3).cash == 7600_00
    assert "7\u00a0600,00" in cashier.get(saved["Location"]).text


def test_the_form_of_a_drop_that_is_in_says_so(office):
    cashier = office("cashier")
    submit(cashier, "/cage/drop/?shift=3", cash="1250")
    assert "Shift 3 has its drop already." in cashier.get("/cage/drop/?shift=3", follow=True).text


def test_the_api_previews_a_file_that_was_loaded_before_but_does_not_load_it(house, tables):
    send, file = house.callers["cashier"].upload, b"Table,Cash\nBJ2,500"
    send("drops", file)
    later = another_shift(tables[1])
    assert "Is this a new count?" in send("drops", file, preview="1").json()["repeats"][0]
    assert (send("drops", file).status_code, Ledger.of(later.pk).cash) == (400, None)
