"""A supervisor's section, worked through its pages."""

import pytest

from audit.shifts.tasks import sweep
from tables.floor import states
from tables.floor.house import saving
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.floor.tray.ledger import Ledger
from tables.models import Patron, Venue
from tests.audit.counted import counted_table
from tests.forms import errors, filled_in, soup, submit

SEAT = "/section/AR1/seat/3/"


@pytest.fixture
def browser(house, office):
    register.save(Patron(card="P-17", name="A regular", credit_limit=1000_00), Sender())
    return office("supervisor")


def said(browser, answer):
    assert answer.status_code == 302, errors(answer)
    return soup(browser.get(answer.url)).select_one(".messagelist").text


def moves(shift=1):
    return [(move.kind, move.amount // 100) for move in Ledger.of(shift).moves.values()]


def test_a_whole_shift_is_worked_with_no_device_and_no_dealer_signed_in(house, browser):
    books = counted_table(house, cashes_chips=True)
    dealer = house.credentials("dealer")

    def do(path, **values):
        return said(browser, submit(browser, f"/section/AR1/{path}/", **values))

    assert do("open", chip_10000="200", **dealer) == "AR1: The shift is open."
    assert do("seat/3", amount="500", patron="p-17", act="cash").endswith("Buy-in 500.00, Cash")
    assert do("seat/3", amount="25", act="rate").endswith("Average bet 25.00")
    assert "300.00" in do("seat/3", amount="300", act="marker")
    do("seat", amount="100", act="voucher")
    do("seat/3", amount="50", act="cash-out")
    do("repayment", marker="1", amount="100")
    assert "Fill 1, for 1,000.00" in do("fill", chip_10000="10")
    books.table.accept("slips/1/confirm", by=books.cashier)
    assert do("count", chip_10000="205", **dealer) == "AR1: Estimated win: 250.00"
    seat = soup(browser.get("/section/")).select("#table-AR1 .seat")[2]
    assert seat.text.split() == ["3", "A", "regular", "25.00"]
    do("seat/3", amount="200", act="leave")
    do("dealer", **dealer)
    assert states.current("AR1").dealer == house.staff["dealer"].pk
    assert "Count the chips" in errors(submit(browser, "/section/AR1/close/"))
    assert do("close", chip_10000="206", goes_on="on", **dealer).endswith("Estimated win: 350.00")
    assert states.current("AR1").shift == 2
    books.drop(450, 1)
    assert books.report(1)["win"] == "350.00"
    patron = books.supervisor.get("patrons/P-17/").json()
    assert (patron["cash_in_today"], patron["taken_away"]) == ("500.00", "200.00")


def test_a_form_that_is_sent_twice_or_is_out_of_date_enters_nothing_more(roulette, browser):
    first, second = (filled_in(browser.get(SEAT), "form.at-seat") for _ in range(2))
    for _ in range(2):
        browser.post(SEAT, first | {"amount": "100", "guest": "Red hat", "act": "cash"})
    stale = browser.post(SEAT, second | {"amount": "70", "act": "cash"})
    assert "The seat has changed" in errors(stale)
    assert moves() == [("cash", 100)]
    browser.post(SEAT, filled_in(stale, "form.at-seat") | {"act": "cash"})
    assert moves() == [("cash", 100), ("cash", 70)]
    closing = filled_in(browser.get("/section/AR1/close/"), "form.at-table")
    roulette.count("shift/change", 20_000)
    late = browser.post("/section/AR1/close/", closing | {"chip_10000": "1"})
    assert "The shift has changed" in errors(late)


def test_a_card_readers_enter_only_seats_and_bad_input_names_its_cause(roulette, browser):
    for values, cause in [
        ({"act": "cash"}, "Enter the amount first"),
        ({"act": "enter", "amount": "100234"}, "Tap the key"),
        ({"act": "cash", "amount": "0"}, "more than 0"),
        ({"act": "cash", "amount": "1", "patron": "P-99"}, "No patron has that card"),
        ({"act": "rate", "amount": "25"}, "a card number or a description"),
        ({"act": "marker", "amount": "25"}, "valid choice"),
    ]:
        assert cause in errors(submit(browser, SEAT, **values))
    assert said(browser, submit(browser, SEAT, patron="P-17", act="enter")).endswith("Seated")
    assert "credit limit" in said(browser, submit(browser, SEAT, amount="1001", act="marker"))
    assert moves() == []


def test_an_excluded_patron_is_turned_away_on_the_record_and_sold_nothing(roulette, browser):
    Patron.objects.update(exclusion="self")
    turned_away = submit(browser, SEAT, amount="100", patron="P-17", act="cash")
    assert "This patron is excluded" in said(browser, turned_away)
    assert (moves(), states.current("AR1").seated_at(3).excluded) == ([], True)


def test_it_has_only_the_counted_tables_that_are_theirs_and_chosen(house, table, browser, office):
    saving.save_venue(venue := Venue(name="Harbour"), None)
    for code, options in (("AR1", {}), ("AR2", {"venue": venue}), ("PB1", {"game": "Baccarat"})):
        counted_table(house, code, **options)

    def shown(browser):
        return [each["id"] for each in soup(browser.get("/section/")).select(".section > section")]

    assert shown(browser) == ["table-AR1", "table-AR2", "table-PB1"]
    submit(browser, "/section/tables/", tables=["AR1", "PB1"])
    assert shown(browser) == ["table-AR1", "table-PB1"]
    assert browser.get("/section/BJ1/seat/1/").status_code == 404
    assert browser.get("/section/AR1/seat/8/").status_code == 404
    assert office("cashier").get("/section/").status_code == 403
    house.staff["supervisor"].venues = [venue.pk]
    saving.save_staff(house.staff["supervisor"], None)
    assert shown(office("supervisor")) == ["table-AR2"]
    assert office("supervisor").get("/section/AR1/seat/1/").status_code == 403


@pytest.mark.slow
def test_a_house_of_dealt_tables_sees_none_of_this_but_the_choice_of_kind(books, browser, office):
    books.table.accept("seats", {"seat": 1, "patron": "P-17"})
    books.house_wins(100)
    books.count("shift/close", 10_100)
    books.drop(0)
    sweep()
    words = ("counted table", "not applicable", "my section", "by game", "estimate", "games")
    pages = [f"/patrons/{Patron.objects.get().pk}/", "/admin/audit/report/1/change/"]
    for role in ("manager", "supervisor", "auditor", "admin"):
        client = office(role)
        menu = [each["href"] for each in soup(client.get("/admin/")).select("#menu a[href^='/']")]
        assert len(menu) > 5
        for path in ["/admin/", *menu, *pages]:
            text = soup(client.get(path, follow=True)).text.lower()
            assert [word for word in words if word in text] == [], path
    form = soup(office("manager").get("/admin/tables/table/BJ1/change/"))
    assert form.select_one("[name=game] [selected]").text == "Blackjack, dealt card by card"
