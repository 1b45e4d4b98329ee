"""A drop box that stayed on the table for several shifts."""

from datetime import date

import pytest

from audit.integrity.verifying import whole
from audit.models import Result
from audit.shifts.tasks import sweep
from tests.audit.downloads import csv_rows
from tests.forms import errors, soup, submit


@pytest.fixture
def shared(books):
    """Three shifts that took 600, 50 and 7 in cash, and were entered as one box."""
    for route, cash, closer in ("change", 600, 9400), ("change", 50, 9350), ("close", 7, 9343):
        books.buy_in(cash)
        books.count(f"shift/{route}", closer)
    books.drop(657, 1, 2, 3)
    sweep()
    return books


def boxes():
    sweep()
    return list(Result.objects.order_by("shift").values_list("drop_shifts", "drop", "net_variance"))


def test_the_tray_page_says_that_the_cash_is_the_whole_boxs(shared, office):
    cashier = office("cashier")
    assert "Cash counted, shifts 1 + 2 + 3" in cashier.get("/tray/2/").text
    assert "shifts 1 + 2 + 3" in soup(cashier.get("/tray/2/?amend=drop")).h1.text


def test_a_wrongly_shared_box_is_split_on_the_tray_page(house, shared, office):
    cashier, second = office("cashier"), {"reason": "Two boxes", **house.credentials("dealer")}
    form = "/tray/2/" + soup(cashier.get("/tray/2/")).find("a", string="Split the box")["href"]
    assert "at least two" in errors(submit(cashier, form, cash_3="657", **second))
    submit(cashier, form, cash_1="600", cash_3="57", **second)
    assert boxes() == [(1, 600_00, 0), (0, None, None), (2, 57_00, 0)]
    assert "Split the box" not in cashier.get("/tray/1/").text
    submit(cashier, "/tray/1/?amend=drop", amount="610", **second)
    submit(cashier, form, cash_2="50", cash_3="7", **second)
    assert boxes() == [(1, 610_00, 10_00), (1, 50_00, 0), (1, 7_00, 0)]
    assert whole.verify().faults == []


def test_a_split_has_to_divide_one_whole_box_before_a_second_person(shared):
    def body(*parts):
        return {"boxes": [{"shifts": each, "cash": "1"} for each in parts], "reason": "Two boxes"}

    def refusal(*parts):
        return shared.table.refuse("drops/split", body(*parts) | shared.witness, shared.cashier)

    for parts in ([1], [2]), ([1, 3], [2]), ([1, 2], [2, 3]), ([1, 2, 3], [4]):
        assert refusal(*parts) == "not-one-box"
    right = body([3], [1, 2])
    assert shared.table.refuse("drops/split", right, shared.cashier) == "approval-needed"
    shared.table.refuse("drops/split", right | shared.witness, shared.supervisor, status=403)
    shared.table.accept("drops/split", right | shared.witness, shared.cashier)
    assert refusal([3], [1, 2]) == "not-one-box"
    assert [shifts for shifts, *_ in boxes()] == [0, 2, 1]


def test_a_report_has_a_box_that_is_all_in_it_and_calls_any_other_shared(house, nights):
    day, next_day = date(2026, 6, 1), date(2026, 6, 2)
    within = [nights.work(day, "BJ1", hour=hour, drops=False) for hour in (1, 3)]
    across = [nights.work(day, "BJ2", hour=hour, drops=False) for hour in (1, 9)]
    overnight = [nights.work(each, "BJ3", hour=1, drops=False) for each in (day, next_day)]
    nights.work(day, "BJ4", hour=1, drops=False)
    for code, box in ("BJ1", within), ("BJ2", across), ("BJ3", overnight):
        nights.table(code).drop(*box)
    sweep()
    asked = {"first": str(day), "shift": "day", "format": "csv"}
    rows = csv_rows(house.callers["manager"].get("reports/pit/", params=asked).content)
    box = ["BJ2", "3 + 4", "", "One drop box", "", "1400.00"]
    assert [*box, f"{sum(map(nights.wins.get, across)):.2f}", "0.00"] in rows
    rows = rows[rows.index(["By table"]) + 2 :][:4]
    assert [(row[1], row[3]) for row in rows] == [
        ("2 / 2", f"{sum(map(nights.wins.get, within)):.2f}"),
        ("1 / 1", "shared"),
        ("1 / 1", "shared"),
        ("0 / 1", "not counted"),
    ]
