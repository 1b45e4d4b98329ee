import pytest

from tests.forms import submit


def issue(pit, amount, status=201, key=None, **whom):
    body = whom or {"patron": "P-17"}
    answer = pit.post("supervisor", "tables/BJ1/markers/", status, key, amount=amount, **body)
    return answer["marker"]["number"] if status == 201 else answer["code"]


def repay(pit, amount, paid_with, status=201):
    body = {"marker": 1, "amount": amount, "paid_with": paid_with}
    return pit.post("supervisor", "tables/BJ1/repayments/", status, **body).get("code")


@pytest.mark.parametrize(
    ("chips", "cash", "win", "owed"),
    [(0, 0, 0, 1000), (1000, 0, 0, 0), (0, 1000, 0, 0), (300, 200, 0, 500)],
)
def test_however_a_marker_of_1000_is_repaid_it_is_a_drop_of_1000(pit, chips, cash, win, owed):
    issue(pit, "1000")
    for amount, paid_with in ((chips, "chips"), (cash, "cash")):
        if amount:
            repay(pit, amount, paid_with)
    if owed:
        pit.post("supervisor", "markers/1/", step="pass")
    pit.books.count("shift/close", 9000 + chips)
    pit.books.drop(cash)
    figures = pit.books.figures("drop", "win", "tray_variance", "drop_variance", "net_variance")
    assert figures == ["1000.00", f"{win}.00", "0.00", "0.00", "0.00"]
    assert pit.rating("owed", "cash_in_today") == [f"{owed}.00", f"{cash}.00"]


def test_a_marker_needs_a_name_credit_and_chips_and_a_refused_one_takes_no_number(pit):
    pit.add("RICH", credit_limit="1000000")
    guest = pit.post("manager", "patrons/", description="A hat", credit_limit="500")["card"]
    assert issue(pit, "2000", key="m") == issue(pit, "2000", key="m") == 1
    assert issue(pit, "1000.01", 409) == "over-credit"
    assert issue(pit, "8000.01", 409, patron="RICH") == "over-tray"
    assert issue(pit, "100", 409, patron=guest) == "no-name"
    pit.table.refuse("markers", {"patron": "P-17", "amount": "100"}, status=403)
    assert repay(pit, "2000.01", "chips", 409) == "over-owed"
    pit.seat(3)
    assert issue(pit, "1000", seat=3) == 2
    assert '"0–7",2,3000.00' in pit.report("markers")  # noqa: RUF001
    pit.policy(no_credit=True)
    assert issue(pit, "5", 409, patron="RICH") == "no-credit"
    assert repay(pit, "2000", "chips") is None


def test_a_marker_at_the_cage_is_repaid_there(pit, office):
    issue(pit, "1000")
    cashier = office("cashier")
    assert submit(cashier, "/markers/1/", "#pass").status_code == 302
    assert repay(pit, "100", "chips", 409) == "at-cage"
    assert submit(cashier, "/markers/1/", "#repay", amount="400").status_code == 302
    assert pit.rating("owed", "cash_in_today") == ["600.00", "400.00"]


def test_a_mistyped_step_is_taken_back_once_with_a_second_person(pit):
    issue(pit, "1000")
    repay(pit, "900", "cash")
    undo = {"step": "undo", "steps": 2, "reason": "It was 90", **pit.books.witness}
    assert pit.post("supervisor", "markers/1/", **undo)["owed"] == "1000.00"
    assert pit.post("supervisor", "markers/1/", 409, **undo)["code"] == "stale"
    pit.post("supervisor", "markers/1/", **undo | {"steps": 3})
    assert pit.rating("owed", "cash_in_today") == ["0.00", "0.00"]
    assert pit.books.count("shift/close", 10_000)["tray"]["variance"] == "0.00"


def test_a_marker_with_no_number_is_refused_by_every_way_in(pit):
    table, bare = pit.table, {"amount": "100", "paid_with": "marker"}
    assert table.refuse("buy-ins", bare) == "marker-needed"
    amended = {"shift": pit.books.shift, "reason": "Late", **bare, **pit.books.witness}
    for figure in {"figure": "buy-in"}, {"figure": "entry", "event": pit.books.buy_in(100)}:
        assert table.refuse("amendments", amended | figure, table.supervisor) == "marker-needed"
    issue(pit, "1000")
    assert table.refuse("repayments", {"amount": "5"}, table.supervisor) == "marker-needed"
