from audit.disputes import steps
from audit.models import Report
from audit.shifts.tasks import sweep
from tests.audit.books import Books
from tests.audit.downloads import csv_rows, fetch
from tests.forms import errors, submit

VARIANCES = "net_variance", "tray_variance", "drop_variance"


def test_an_empty_shift_with_a_zero_drop_has_no_hold(house, books):
    books.count("shift/close", 10_000)
    books.drop(0)
    assert books.figures("rounds", "win", "hold", *VARIANCES) == [0, "0.00", None] + ["0.00"] * 3
    assert ["Hold", "no drop"] in csv_rows(fetch(house, "csv"))


def test_adjustments_explain_what_the_rules_did_not_move(house, books):
    round = books.table.deal("A 6 K ??")["round"]["id"]
    books.table.accept(
        "rulings", {"ruling": "mispay", "seat": 1, "amount": "200", **house.approval()}
    )
    case = steps.open_dispute(house.staff["supervisor"], round, 1, 3000, "Short")
    steps.settle(case.number, house.staff["supervisor"], 3000, "Goodwill", "BJ1")
    assert books.count("shift/close", 9770)["tray"]["variance"] == "0.00"
    assert books.figures("hand_win", "adjustments", "tray_variance") == [
        "-150.00",
        "-80.00",
        "0.00",
    ]
    [dealer] = books.figures("by_dealer")[0]
    assert (dealer["mispays"], dealer["mistakes"]) == (1, "-50.00")
    assert "Mispay: seat 1 really got 200.00" in fetch(house, "csv", "reports/exceptions/").decode()
    assert ["Disputes"] in csv_rows(fetch(house, "csv"))


def test_a_gap_declared_afterwards_makes_a_version_that_says_so(house, books):
    books.count("shift/close", 10_300)
    assert books.figures("gaps") == [0]
    gap = {"began": "2027-01-01T10:00Z", "ended": "2027-01-01T11:00Z", "shift": books.shift}
    books.table.accept("gaps", gap | house.approval())
    assert books.figures("gaps") == [1]
    assert "include unrecorded play" in fetch(house, "csv").decode()


def test_one_drop_for_three_shifts_is_stated_for_them_together(house, books):
    for tray in (9_500, 9_000):
        books.buy_in(600)
        books.house_wins(100)
        assert books.count("shift/change", tray)["tray"]["variance"] == "0.00"
    books.count("shift/close", 8_990)
    books.drop(1200, 1, 2, 3)
    for shift in (1, 2, 3):
        win, shared = books.figures("win", "shared_drop", shift=shift)
        assert (win, shared["win"], shared["hold"], shared["net_variance"]) == (
            None,
            "190.00",
            "15.8",
            "-10.00",
        )
    assert books.figures("tray_variance", shift=3) == ["-10.00"]
    total = next(r for r in csv_rows(fetch(house, "csv", "reports/pit/")) if r[:1] == ["Total"])
    assert total[1:4] == ["3 / 3", "1200.00", "190.00"]


def test_a_dealer_bears_only_the_variance_between_two_counts_of_their_own(house, books):
    house.hire("relief", "dealer")
    books.house_wins(100)
    assert books.count("counts", 10_080)["tray"]["variance"] == "-20.00"
    books.house_wins(100)
    books.table.accept("dealer/sign-in", house.credentials("relief"))
    books.house_wins(100)
    books.count("shift/close", 10_000)
    assert [dealer["tray_variance"] for dealer in books.figures("by_dealer")[0]] == ["-20.00", None]


def test_a_count_is_blind_and_takes_two_people(house, books):
    assert "10000" not in books.table.get("tables/BJ1/").text
    count = {"chips": {"100": 1}}
    assert books.table.refuse("counts", count, by=books.supervisor) == "approval-needed"
    house.hire("both", "supervisor", "dealer")
    alone = count | {"witness": house.credentials("both")}
    assert books.table.refuse("counts", alone, by=house.callers["both"]) == "own-act"
    no_dealer = count | {"witness": house.credentials("cashier")}
    assert books.table.refuse("counts", no_dealer, by=books.supervisor, status=403) == "forbidden"
    odd = {"chips": {"7": 1}, **books.witness}
    assert books.table.refuse("counts", odd, by=books.supervisor) == "no-such-chip"


def test_a_closer_is_the_next_opener_and_a_different_recount_is_an_exception(books):
    books.count("shift/change", 9_000)
    books.count("amendments", 10_000, shift=1, figure="closer", reason="A missed stack")
    books.count("shift/close", 10_000)
    assert books.figures("opener", "tray_variance", shift=2) == ["10000.00", "0.00"]
    books.count("shift/open", 9_900)
    books.table.close_shift()
    [recount] = books.figures("exceptions", shift=3)[0]
    assert (recount["type"], recount["entry"]["was"]) == ("recount", "10000.00")


def test_slips_are_numbered_without_a_break_and_a_shift_waits_for_them(house, books):
    other = Books(house, house.add_table("BJ2"))
    assert other.table.refuse("slips", {"type": "fill", "chips": {"100": 1}}, by=books.supervisor)
    assert [
        books.slip("fill", 100),
        other.begin(0).slip("fill", 100),
        books.slip("fill", 200, False),
    ] == [1, 2, 3]
    assert books.table.refuse("shift/close", by=books.supervisor) == "slip-waiting"
    assert books.table.refuse("slips/2/confirm", by=books.cashier) == "no-such-shift"
    assert (
        books.table.refuse("slips/3/void", {"reason": "Wrong"}, by=books.cashier)
        == "approval-needed"
    )
    books.table.accept("slips/3/void", {"reason": "Wrong", **books.witness}, by=books.cashier)
    books.table.close_shift()
    fills, slips = books.figures("fills", "slips")
    assert (fills, [slip["status"] for slip in slips]) == ("100.00", ["confirmed", "void"])


def test_the_cage_and_the_pit_do_their_paperwork_on_their_own_pages(house, office, books):
    cashier, second = office("cashier"), {"reason": "Miscounted", **house.credentials("dealer")}
    slip = f"/cage/slips/{books.slip('fill', 500, False)}/"
    assert slip in cashier.get("/cage/").text
    submit(cashier, slip, "#confirm")
    buy_in = books.buy_in(2000)
    books.count("shift/close", 10_300)
    submit(office("supervisor"), f"/tray/1/?amend={buy_in}", amount="200", **second)
    submit(cashier, "/cage/drop/?shift=1", cash="20")
    assert "do not match" in errors(
        submit(cashier, "/tray/1/?amend=drop", amount="200", **second | {"pin": "1"})
    )
    submit(cashier, "/tray/1/?amend=drop", amount="200", **second)
    assert books.figures("fills", "drop", *VARIANCES) == ["500.00", "200.00"] + ["0.00"] * 3


def test_a_recount_replaces_the_miscount_and_is_an_exception(books):
    books.house_wins(100)
    books.count("counts", 9_000)
    books.count("counts", 10_100)
    books.house_wins(100)
    books.count("shift/close", 10_150)
    [dealer], [recount] = books.figures("by_dealer", "exceptions")
    assert (dealer["tray_variance"], recount["entry"]["was"]) == ("-50.00", "9000.00")


def test_a_drop_covers_consecutive_shifts_and_a_blank_recount_is_no_zero(house, office, books):
    for route in ("shift/change", "shift/change", "shift/close"):
        books.count(route, 10_000)
    apart = {"shifts": [1, 3], "cash": "0"}
    assert books.table.refuse("drops", apart, by=books.cashier) == "not-consecutive"
    blank = {"reason": "None", "chip_10000": "", "chip_100": "", **house.credentials("dealer")}
    assert "Count the chips" in errors(
        submit(office("supervisor"), "/tray/3/?amend=closer", **blank)
    )


def test_a_training_table_is_in_no_report(house):
    table = house.ready_table(training=True)
    table.deal("A 6 K ??")
    table.close_shift()
    sweep()
    assert not Report.objects.exists()
    assert b"BJ1" not in fetch(house, "csv", "reports/pit/")
