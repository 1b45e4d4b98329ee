from datetime import time, timedelta

import pytest
from babel.core import get_global
from babel.numbers import get_territory_currencies
from django.utils import timezone

from audit.core import indexing
from audit.models import Payment
from audit.patrons import alerts, documents
from tables.floor.house import saving
from tables.models import House, Policy, Staff, Table, TableScope, Venue
from tables.models.currencies import UNITS
from tests.audit.downloads import pdf_text
from tests.audit.inbox.looking import the, update_inbox
from tests.forms import errors, soup, submit

HOUSE = {"name": "A house", "time_zone": "UTC", "day_starts": time(6)}


def buy_in(table, amount, seat=1):
    return table.accept("buy-ins", {"amount": amount, "seat": seat})["seq"]


def from_the_pit(browser):
    """The page of the item on the table's tile."""
    update_inbox()
    link = soup(browser.get("/pit/")).select_one("[data-kind=identify] a")
    return soup(browser.get(link["href"]))


def test_a_cases_item_has_the_days_total_as_it_now_stands(pit):
    pit.seat(1)
    for amount, total in (("2100", "2100.00"), ("500", "2600.00")):
        buy_in(pit.table, amount)
        pit.watch()
        assert the(pit.house, "cash-case")["amount"] == total


def test_cash_is_summed_across_tables_and_a_case_opens_only_above_the_us_figure(pit, office):
    pit.policy(cash_rules="us")
    other = pit.house.ready_table("BJ2")
    pit.seat(1)
    other.accept("seats", {"seat": 1, "patron": "P-17"})
    buy_in(pit.table, "2999.99")
    pit.table.accept("buy-ins", {"amount": "9000", "seat": 1, "paid_with": "voucher"})
    assert pit.watch() == []
    buy_in(other, "0.01")
    assert pit.watch() == [("identify", "P-17")]
    pit.post("supervisor", "patrons/P-17/", document="Passport 123")
    buy_in(other, "7000")
    pit.post("cashier", "patrons/P-17/cash/", amount="4000")  # cash out is summed apart
    assert (pit.watch(), pit.cases()) == ([], [])
    buy_in(pit.table, "0.01")
    pit.watch()
    [case] = pit.cases()
    assert (case["direction"], case["amount"]) == ("in", "10000.01")
    assert submit(office("compliance"), "/patrons/cases/", reference="CTR-77").status_code == 302
    pit.post("compliance", f"cash-cases/{case['id']}/close/", 409, reference="Again")
    indexing.forget()
    assert pit.cases() == []
    assert all(text in pit.report("cash") for text in ("CTR-77", "files nothing", "4000.00"))


def test_the_pit_is_told_of_a_large_buy_in_until_someone_is_named(pit, office):
    supervisor = office("supervisor")
    seq = pit.books.buy_in(25_000)
    assert pit.watch() == [("identify", None)]
    link = from_the_pit(supervisor).select_one("#action")["href"]
    assert submit(supervisor, link, patron="P-17").status_code == 302
    assert pit.watch() == [("identify", "P-17")]
    assert len(pit.cases()) == 1
    amendment = {"shift": pit.books.shift, "figure": "entry", "event": seq, "amount": "250"}
    amendment |= {"reason": "Mistyped", **pit.books.witness}
    pit.table.accept("amendments", amendment, by=pit.books.supervisor)
    indexing.forget()
    assert (pit.watch(), pit.rating("cash_in_today")) == ([], ["250.00"])


@pytest.mark.parametrize(
    ("currency", "decimals", "rules", "identify", "case"),
    [
        ("EUR", 2, "eu", 2000_00, 2000_00),
        ("USD", 2, "us", 3000_00, 10_000_01),
        ("SEK", 2, "eu", 20_000_00, 20_000_00),
        ("HUF", 0, "eu", 600_000, 600_000),
        ("KWD", 3, "eu", 600_000, 600_000),
        ("XXX", 2, "eu", 2000_00, 2000_00),
    ],
)
def test_every_house_has_thresholds_in_its_own_currency(
    database, currency, decimals, rules, identify, case
):
    saving.found_house(House(currency=currency, decimals=decimals, **HOUSE))
    policy = Policy.objects.get()
    assert (policy.cash_rules, policy.thresholds[:2]) == (rules, (identify, case))
    assert Policy(cash_rules="").thresholds == policy.thresholds


def test_every_countrys_money_has_a_rate():
    used = {
        code for c in get_global("territory_currencies") for code in get_territory_currencies(c)
    }
    assert used - UNITS.keys() == set()


def test_a_policy_that_chose_no_thresholds_has_them_and_cannot_be_saved_without(pit, office):
    pit.policy(cash_rules="")
    pit.books.buy_in(50_000)
    assert pit.watch() == [("identify", None)]
    manager, page = office("manager"), "/admin/tables/policy/1/change/"
    assert "from 2,000.00" in soup(manager.get(page)).select_one("#id_cash_rules [selected]").text
    assert "required" in errors(submit(manager, page, cash_rules=""))
    assert submit(manager, page).status_code == 302
    assert Policy.objects.get().cash_rules == "eu"


@pytest.mark.parametrize("paid_with", ["cashless", "voucher"])
def test_any_means_of_payment_counts_in_the_eu_and_only_cash_in_the_us(pit, paid_with):
    pit.seat(1)
    pit.table.accept("buy-ins", {"amount": "9000", "seat": 1, "paid_with": paid_with})
    pit.policy(cash_rules="us")
    assert (pit.watch(), pit.cases()) == ([], [])
    pit.policy(cash_rules="eu")
    assert pit.watch() == [("identify", "P-17")]
    assert [case["amount"] for case in pit.cases()] == ["9000.00"]
    assert pit.rating("cash_in_today") == ["0.00"]


def test_in_the_eu_a_marker_and_the_cash_that_repays_it_count_once(pit):
    pit.post("supervisor", "tables/BJ1/markers/", patron="P-17", amount="1500")
    pit.post("supervisor", "tables/BJ1/repayments/", marker=1, amount="1500", paid_with="cash")
    assert pit.watch() == []
    pit.post("supervisor", "tables/BJ1/markers/", patron="P-17", amount="500")
    assert pit.watch() == [("identify", "P-17")]


@pytest.mark.parametrize("seats", [[None] * 6, [1, 2, 3, 4, 5, None]])
def test_unnamed_buy_ins_are_summed_and_the_pit_says_which_were_whose(pit, office, seats):
    for seat in seats:
        pit.table.accept("buy-ins", {"amount": "1900"} | ({"seat": seat} if seat else {}))
    assert pit.watch() == [("identify", None)]
    supervisor = office("supervisor")
    item = from_the_pit(supervisor)
    link = item.select_one("#action")
    assert "11,400.00" in item.text
    offered = [box["value"] for box in soup(supervisor.get(link["href"])).select("[name=payments]")]
    assert submit(supervisor, link["href"], patron="P-17", payments=offered[:5]).status_code == 302
    assert (pit.watch(), pit.rating("cash_in_today")) == ([("identify", "P-17")], ["9500.00"])


@pytest.mark.parametrize("has_run", [True, False])
def test_an_unnamed_sum_gets_a_case_however_long_the_worker_was_away(pit, later, has_run):
    if has_run:
        pit.watch()
    seq = pit.books.buy_in(15_000)
    later(days=30)
    pit.watch()
    indexing.forget()
    [case] = pit.cases()
    assert (case["patron"], case["table"], case["amount"]) == (None, "BJ1", "15000.00")
    assert "Nobody is named, at BJ1" in pit.report("cash", first=case["gaming_day"])
    later(days=30)
    pit.watch()
    pit.post("supervisor", "patrons/P-17/buy-ins/", buy_ins=[f"BJ1-{seq}"])
    assert pit.watch() == [("identify", "P-17")]
    assert [(c["patron"], c["amount"]) for c in pit.cases()] == [
        (None, "0.00"),
        ("P-17", "15000.00"),
    ]


def test_unnamed_payments_are_the_pits_until_the_day_ends_and_then_a_case(pit, later):
    pit.books.buy_in(15_000)
    assert (pit.watch(), pit.cases()) == ([("identify", None)], [])
    later(days=1)
    [case] = pit.cases()
    assert pit.watch() == []
    pit.post("compliance", f"cash-cases/{case['id']}/close/", reference="Several people")
    assert (pit.watch(), pit.cases()) == ([], [])


def test_an_amended_buy_in_and_one_entered_late_keep_their_day_and_seat(pit, later):
    pit.seat(3)
    seq, day = buy_in(pit.table, "150", seat=3), House.current().gaming_day(timezone.now())
    pit.seat(4)
    pit.add("NEXT", "Someone else")
    pit.seat(4, "NEXT")
    pit.table.close_shift()
    later(days=10)
    pit.watch()
    amend = {"shift": pit.books.shift, "reason": "Mistyped", **pit.books.witness}
    for figure in (
        {"figure": "entry", "event": seq, "amount": "1500"},
        {"figure": "buy-in", "seat": 3, "amount": "600"},
        {"figure": "buy-in", "seat": 4, "amount": "50"},
    ):
        pit.table.accept("amendments", amend | figure, by=pit.books.supervisor)
    for _ in range(2):
        [case] = pit.cases()
        assert (case["patron"], case["gaming_day"], case["amount"]) == ("P-17", str(day), "2100.00")
        booked = Payment.objects.order_by("seq").values_list("gaming_day", "seat", "patron__card")
        assert list(booked) == [(day, 3, "P-17"), (day, 3, "P-17"), (day, 4, None)]
        indexing.forget()


def test_a_repayment_is_booked_at_its_table_and_each_venue_that_was_paid_is_told(pit, house):
    pit.policy(cash_rules="us")
    tables = {}
    for code in ("A1", "B1", "C1"):
        saving.save_venue(venue := Venue(name=code), None)
        tables[code] = house.ready_table(code, venue=venue)
        Staff.objects.filter(pk=house.hire(code, "supervisor").pk).update(venues=[venue.pk])
        tables[code].accept("seats", {"seat": 1, "patron": "P-17"})

    def told(who):
        return [each["table"] for each in house.callers[who].get("patron-alerts/").json()["alerts"]]

    buy_in(tables["A1"], "9700")
    pit.post("supervisor", "tables/A1/markers/", patron="P-17", amount="900")
    pit.post("supervisor", "tables/A1/repayments/", marker=1, amount="800", paid_with="cash")
    assert told("A1") == ["A1"]
    assert '"A1",2,10500.00,0.00,"Not identified",10500.00' in pit.report("cash", "A1")
    buy_in(tables["B1"], "2900")
    pit.post("cashier", "patrons/P-17/cash/", amount="10")
    assert [told(who) for who in (*tables, "supervisor")] == [["A1"], ["B1"], [], [None]]
    assert '"B1",1,2900.00,0.00,"Not identified",13400.00' in pit.report("cash", "B1")


def test_staying_just_under_and_playing_little_are_flagged(pit):
    pit.policy(cash_rules="us")
    pit.seat(1)
    buy_in(pit.table, "2900")
    buy_in(pit.table, "2950")
    assert "Just under" in pit.report("cash")
    pit.lose(10)
    assert "Little play" not in pit.report("cash")
    pit.seat(1, None)
    assert "Little play" in pit.report("cash")


def test_a_cashier_puts_a_mistyped_amount_right(pit, office):
    cashier = office("cashier")
    submit(cashier, "/cage/cash/", patron="P-17", amount="9000")
    link = soup(cashier.get("/patrons/1/")).select_one("a[href*=replaces]")["href"]
    assert submit(cashier, link, amount="900").status_code == 302
    assert submit(cashier, link, amount="900").status_code == 200
    assert pit.rating("cash_out_today") == ["900.00"]


def test_limits_on_loss_and_time_call_the_supervisor(pit):
    pit.post("supervisor", "patrons/P-17/", loss_limit="100", minutes_limit=60)
    pit.seat(1)
    pit.lose(99)
    assert pit.watch() == []
    pit.lose(5)
    assert pit.watch() == [("loss-limit", "P-17")]
    later = alerts.current(timezone.now() + timedelta(hours=1), TableScope())
    assert [alert.code for alert in later] == ["time-limit", "loss-limit"]


def test_a_case_shows_the_days_total_and_more_cash_after_its_close_opens_another(pit):
    pit.seat(1)
    buy_in(pit.table, "2500")
    pit.watch()
    buy_in(pit.table, "500")
    [case] = pit.cases()
    assert case["amount"] == "3000.00"
    pit.post("compliance", f"cash-cases/{case['id']}/close/", reference="One")
    assert pit.cases() == []
    buy_in(pit.table, "30000")
    pit.watch()
    assert [each["amount"] for each in pit.cases()] == ["33000.00"]


def test_the_trays_page_takes_the_seat_of_a_missed_buy_in(pit, office):
    pit.seat(3)
    page, second = f"/tray/{pit.books.shift}/?amend=buy-in", pit.house.credentials("dealer")
    saved = submit(office("supervisor"), page, amount="700", seat=3, reason="Missed", **second)
    assert (saved.status_code, pit.rating("cash_in_today")) == (302, ["700.00"])


def test_a_table_offers_its_own_seats_and_any_that_it_lost_with_a_patron_on_it(pit, office):
    def offered(page):
        return [o["value"] for o in soup(office("supervisor").get(page)).select("#id_seat option")]

    pit.seat(4)
    Table.objects.update(seats=2)
    assert offered(f"/tray/{pit.books.shift}/?amend=buy-in") == ["", "1", "2"]
    assert offered(f"/patrons/table/{pit.table.code}/") == ["1", "2", "3", "4"]


def test_a_long_logs_page_has_its_last_days_whole_and_its_files_all(
    pit, office, later, monkeypatch
):
    monkeypatch.setattr(documents, "LONG", 1)
    first = House.current().gaming_day(timezone.now())
    pit.add("P-18", "Second")
    pit.post("cashier", "patrons/P-17/cash/", direction="out", amount="111")
    later(days=1)
    pit.post("cashier", "patrons/P-17/cash/", direction="out", amount="222")
    pit.post("cashier", "patrons/P-18/cash/", direction="out", amount="333")
    manager, address = office("manager"), "/patrons/reports/cash/?first={}&last={}"
    address = address.format(first, first + timedelta(days=1))
    page, pdf = manager.get(address).text, pdf_text(manager.get(f"{address}&format=pdf").content)
    amounts = "111.00", "222.00", "333.00", "Only the last 2 are listed"
    assert [each in page for each in amounts] == [False, True, True, True]
    assert [each in pdf for each in amounts] == [True, True, True, False]
