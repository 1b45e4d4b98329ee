"""Counts, buy-ins, slips, drops and amendments, and the reports that they lead to."""

from tests.forms import filled_in
from tests.releases.freeze.table import chips

HOUSE_WINS = "T 9 8 ?? stand T"


def amend(table, shift, figure, by=None, **true):
    body = {"shift": shift, "figure": figure, "reason": "Checked again", **table.witness, **true}
    table.accept("amendments", body, by=by or table.supervisor)


def _buy_in(table, amount, paid_with="cash"):
    return table.accept("buy-ins", {"amount": amount, "paid_with": paid_with})["seq"]


def _slip(table, type, total):
    body = {"type": type, "chips": chips(total)}
    return table.accept("slips", body, by=table.supervisor)["slip"]["number"]


def _drop(table, cash, *shifts):
    table.accept("drops", {"shifts": shifts, "cash": cash}, by=table.cashier)


def report_page(house, shift):
    """The page of the shift's latest report, once it is up to date."""
    house.run_jobs("audit.sweep")
    return house.browser("auditor").get(f"/admin/audit/shift/{shift}/change/").headers["Location"]


def _sign(house, shift):
    house.submit("auditor", report_page(house, shift), "#sign", sign="on")
    assert house.caller("auditor").get(f"shifts/{shift}/report/").json()["status"] == "final"


def books(house, table):
    _two_that_share_a_drop(house, table)
    _signed_and_then_superseded(house, table)
    _explained_and_signed(house, table)
    _recounted_and_left_provisional(house, table)


def _slips(house, table):
    """They leave 3,000 more in the tray."""
    supervisor, cashier = table.supervisor, table.cashier
    table.refused("no-chips", "slips", {"type": "fill", "chips": {"100": 0}}, supervisor)
    table.refused("no-such-chip", "slips", {"type": "fill", "chips": {"3": 1}}, supervisor)
    fill = table.keyed("fill", "slips", {"type": "fill", "chips": chips(5000)}, supervisor)
    confirm = f"slips/{fill['slip']['number']}/confirm"
    table.refused("slip-waiting", "shift/change", by=supervisor)
    table.accept(confirm, by=cashier)
    table.refused("slip-ended", confirm, by=cashier)
    table.refused("no-such-slip", "slips/999/confirm", by=cashier)
    table.accept(f"slips/{_slip(table, 'credit', 2000)}/confirm", by=cashier)

    void, reason = f"slips/{_slip(table, 'fill', 700)}/void", {"reason": "The wrong table"}
    table.refused("approval-needed", void, reason, supervisor)
    table.accept(void, reason | table.witness, supervisor)
    number = _slip(table, "credit", 300)
    table.accept(f"slips/{number}/confirm", by=cashier)
    second = house.credentials("supervisor")
    form = "form:has([name=pin])"
    house.submit("cashier", f"/cage/slips/{number}/", form, step="void", **reason, **second)


def _two_that_share_a_drop(house, table):
    table.refused("approval-needed", "shift/open", {"chips": chips(20_000)}, table.supervisor)
    first = table.begin(**table.counted(20_000))
    _slips(house, table)
    table.keyed("buy-in", "buy-ins", {"amount": "1000"})
    _buy_in(table, "300", "voucher")
    _buy_in(table, "200", "cashless")
    _buy_in(table, "50", "voucher")
    mistyped = _buy_in(table, "30", "voucher")
    amend(table, first, "entry", event=mistyped, amount="300", paid_with="cash")
    table.round(HOUSE_WINS, {1: 250})
    table.accept("counts", table.counted(21_300), by=table.supervisor)
    table.accept("counts", table.counted(21_400), by=table.supervisor)
    table.refused("shift-open", "drops", {"shifts": [first], "cash": "1"}, table.cashier)

    second = table.change_shift(**table.counted(21_000))
    house.run_jobs("audit.sweep")
    amend(table, first, "closer", chips=chips(21_400))  # and so the second shift's opener
    table.sign_in("relief-dealer")
    _buy_in(table, "400")
    table.round(HOUSE_WINS, {1: 100})
    by_pin = {"supervisor": house.credentials("supervisor")}
    table.keyed("close", "shift/close", table.counted(21_100) | by_pin)

    _drop(table, "1600", first, second)
    table.refused("drop-counted", "drops", {"shifts": [first], "cash": "1"}, table.cashier)
    house.run_jobs("audit.sweep")
    amend(table, second, "drop", by=table.cashier, amount="1700")
    _sign(house, first)
    _sign(house, second)


def _signed_and_then_superseded(house, table):
    shift = table.begin()  # the last closer is handed on
    _buy_in(table, "600")
    table.round(HOUSE_WINS, {1: 500})
    early = {"shift": shift, "figure": "drop", "amount": "1", "reason": "Early", **table.witness}
    table.refused("no-such-figure", "amendments", early, table.cashier)
    table.close_shift(**table.counted(21_000))
    _drop(table, "600", shift)
    _sign(house, shift)
    amend(table, shift, "drop", by=table.cashier, amount="620")


def _explained_and_signed(house, table):
    shift = table.begin(**table.counted(21_000))  # counted, and found as it was left
    _buy_in(table, "1000")
    table.round(HOUSE_WINS, {1: 100})
    table.close_shift(**table.counted(19_600))  # 500 short
    house.run_jobs("audit.sweep")

    file = {"file": ("drop.csv", f"table,shift,amount\n{table.code},{shift},1000\n".encode())}
    preview = house.submit("cashier", "/imports/drops/", "#upload", status=200, files=file)
    house.post("cashier", "/imports/drops/", filled_in(preview, "#load"))

    house.submit("manager", report_page(house, shift), "#explain", text="Reported to surveillance")
    _sign(house, shift)


def _recounted_and_left_provisional(house, table):
    first = table.begin(**table.counted(19_500))  # not the total that was left
    amend(table, first, "opener", chips=chips("19550.50"))
    table.change_shift()
    amend(table, first, "buy-in", amount="50", paid_with="voucher")
    table.close_shift()
    last = table.open_shift(**table.counted(19_000))  # the last shift left no count
    table.accept("dealer/sign-out")
    table.close_shift(**table.counted(19_000))
    table.refused("not-consecutive", "drops", {"shifts": [first, last], "cash": "0"}, table.cashier)
    house.run_jobs("audit.sweep")
    house.submit("cashier", f"/cage/drop/?shift={last}", cash="0")


def counted_afterwards(house, table):
    """A shift that was opened and closed with no count gets both by amendment."""
    shift = table.close_shift()
    house.run_jobs("audit.sweep")
    amend(table, shift, "opener", chips=chips(10_000))
    second = house.credentials("dealer")
    count = {"chip_10000": "101", "reason": "Counted in the morning"}
    house.submit("supervisor", f"/tray/{shift}/?amend=closer", **count, **second)
