"""Chips that are cashed at the table, and the card terminal."""

from decimal import Decimal
from random import Random

import pytest

from audit.shifts.tasks import sweep
from tests.forms import soup, submit

LOSS = "T 9 8 ?? stand T"


class Pub:
    def __init__(self, house, **options):
        self.house, self.witness = house, {"witness": house.credentials("dealer")}
        self.table = house.add_table(cashes_chips=True, **options)
        self.table.open_shift(chips={"1": 10_000}, **self.witness)
        self.table.accept("dealer/sign-in", house.credentials("dealer"))
        self.table.accept("shoes")

    def close(self, tray, route="shift/close", **more):
        shift, count = self.table.state()["shift"]["id"], {"chips": {"1": tray}, **self.witness}
        self.table.accept(route, count | more, by=self.table.supervisor)
        return shift

    def drop(self, cash, *shifts):
        box = {"shifts": shifts, "cash": str(cash)}
        self.table.accept("drops", box, by=self.house.callers["cashier"])

    def figures(self, shift, *names):
        sweep()
        report = self.house.callers["manager"].get(f"shifts/{shift}/report/").json()
        return [(report | (report["shared_drop"] or {}))[name] for name in names]


def test_a_guest_buys_500_loses_200_and_cashes_300(house, office):
    pub = Pub(house)
    house.callers["manager"].post("patrons/", {"card": "P1", "name": "A"})
    pub.table.accept("seats", {"seat": 1, "patron": "P1"})
    pub.table.accept("buy-ins", {"amount": "500", "seat": 1})
    pub.table.deal(LOSS, {1: 200})
    pub.table.accept("cash-outs", {"amount": "300", "seat": 1})
    pub.drop(200, shift := pub.close(10_000))
    net = pub.figures(shift, "buy_ins", "drop", "win", "tray_variance", "drop_variance")
    assert net == ["200.00", "200.00", "200.00", "0.00", "0.00"]
    gross = pub.figures(shift, "gross_buy_ins", "cashed", "gross_drop", "hold")
    assert gross == ["500.00", "300.00", "500.00", "40.0"]
    assert "40.0%" in soup(office("manager").get("/reports/pit/")).select_one(".headlines").text
    patron = pub.table.supervisor.get("patrons/P1/").json()
    assert (patron["buy_ins"], patron["cash_out_today"]) == ("500.00", "300.00")


@pytest.mark.parametrize("seed", range(3))
def test_any_mixture_of_payments_leaves_no_variance(house, seed):
    pub, random = Pub(house, cash_float=5000_00, terminal=True), Random(seed)
    tray, box, won, bought, shifts = 10_000, 5000, 0, 0, []
    for route in ("shift/change", "shift/close"):
        by_card = 0
        for _ in range(10):
            amount, way = (
                random.randrange(5, 400),
                random.choice(["cash", "cashless", "out", "bet"]),
            )
            if way == "bet":
                pub.table.deal(LOSS, {1: amount})
            elif way == "out":
                pub.table.accept("cash-outs", {"amount": str(amount)})
            else:
                pub.table.accept("buy-ins", {"amount": str(amount), "paid_with": way})
                bought += amount
            tray += amount if way in ("bet", "out") else -amount
            box += {"cash": amount, "out": -amount}.get(way, 0)
            won, by_card = won + amount * (way == "bet"), by_card + amount * (way == "cashless")
        shifts.append(pub.close(tray, route, terminal=str(by_card)))
    pub.drop(box, *shifts)
    for shift in shifts:
        variances = "tray_variance", "drop_variance", "net_variance", "terminal_variance"
        assert pub.figures(shift, *variances) == ["0.00"] * 4
        assert [*map(Decimal, pub.figures(shift, "win", "gross_drop"))] == [won, bought]


def test_a_card_payment_that_was_not_tapped_shows_against_the_terminal(house, office):
    pub = Pub(house, terminal=True)
    pub.table.accept("buy-ins", {"amount": "100", "paid_with": "cashless"})
    pub.drop(0, shift := pub.close(9_400, terminal="600"))
    assert pub.figures(shift, "terminal_variance", "tray_variance") == ["500.00", "-500.00"]
    assert "Terminal variance +500.00" in office("manager").get("/reports/pit/").text
    second = {"reason": "From the slips", **house.credentials("manager")}
    page, supervisor = f"/tray/{shift}/?amend=", office("supervisor")
    submit(supervisor, f"{page}buy-in", amount="450", paid_with="cashless", **second)
    submit(supervisor, f"{page}terminal", amount="550", **second)
    assert pub.figures(shift, "terminal_variance", "tray_variance") == ["0.00", "-50.00"]


def test_a_terminal_that_was_not_read_needs_explaining(house, office):
    pub = Pub(house, terminal=True)
    pub.drop(0, shift := pub.close(10_000))
    assert pub.figures(shift, "terminal", "net_variance") == [None, "0.00"]
    page = office("auditor").get(f"/admin/audit/shift/{shift}/change/", follow=True)
    assert "cannot be signed off yet" in page.text


def test_a_mistyped_cash_out_is_amended_and_other_tables_refuse_one(house, office):
    pub = Pub(house, cash_float=1000_00)
    seq = pub.table.accept("cash-outs", {"amount": "900"})["seq"]
    pub.drop(910, shift := pub.close(10_090))
    second = {"reason": "A slip", **house.credentials("manager")}
    submit(office("supervisor"), f"/tray/{shift}/?amend={seq}", amount="90", **second)
    assert pub.figures(shift, "cashed", "drop", "net_variance") == ["90.00", "-90.00", "0.00"]
    assert house.ready_table("BJ2").refuse("cash-outs", {"amount": "5"}) == "no-cash-out"
