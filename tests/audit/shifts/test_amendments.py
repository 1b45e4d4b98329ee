import csv
import os
import random
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from audit.core.period import Period
from audit.core.tasks import run_background_jobs
from audit.integrity.verifying import whole
from audit.models import BackgroundJob, Result, Shift
from audit.months.calendar import Month
from audit.shifts import outdated, reconciling, tray
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Chip
from tests.audit.books import Books
from tests.audit.downloads import csv_rows, fetch, page_of
from tests.forms import soup, submit
from tests.house import ExampleHouse

FIGURES = (
    *("opener", "opener_variance", "fills", "buy_ins", "expected_closer", "closer"),
    *("tray_variance", "drop", "win", "drop_variance", "net_variance"),
)


def amend(books, shift, figure, amount):
    books.count("amendments", amount, shift=shift, figure=figure, reason="Miscounted")


def amend_amount(books, shift, figure, amount, **more):
    body = {"shift": shift, "figure": figure, "amount": amount, "reason": "Seen", **books.witness}
    by = books.cashier if figure == "drop" else books.supervisor
    books.table.accept("amendments", body | more, by=by)


@pytest.mark.parametrize(
    ("closer", "amended", "before", "after"),
    [(17_800, 18_300, "0.00", "-500.00"), (18_300, 17_800, "-500.00", "0.00")],
)
def test_the_opener_variance_follows_the_closer_as_it_now_stands(
    office, books, closer, amended, before, after
):
    books.count("shift/close", closer)
    books.count("shift/open", 17_800)
    books.count("shift/close", 17_800)
    books.drop(0, 2)
    assert books.figures("opener_variance", shift=2) == [before]
    amend(books, 1, "closer", amended)
    assert books.figures("opener", "opener_variance", shift=2) == ["17800.00", after]
    office("auditor").post("/reports/sign/")
    assert Result.objects.get(shift=2).is_final == (after == "0.00")
    assert f"The shift before closed with {amended:,}.00" in office("manager").get(page_of(2)).text


def test_amending_a_closer_leaves_an_opener_that_was_amended_itself(books):
    books.count("shift/change", 17_800)
    books.count("shift/close", 17_000)
    amend(books, 2, "opener", 17_000)
    amend(books, 1, "closer", 18_300)
    assert books.figures("opener", "opener_variance", shift=2) == ["17000.00", "-1300.00"]


def test_a_buy_in_that_was_never_entered_is_added_after_the_close(house, office, books):
    books.count("shift/close", 9_500)
    books.drop(500)
    assert books.figures("tray_variance", "drop_variance") == ["-500.00", "500.00"]
    supervisor = office("supervisor")
    link = soup(supervisor.get("/tray/1/")).find("a", string="Add a buy-in that was never entered")
    second = {"reason": "On the video", **house.credentials("dealer")}
    submit(supervisor, f"/tray/1/{link['href']}", amount="500", **second)
    assert "A buy-in of 500.00 was entered late" in supervisor.get("/tray/1/").text
    tray, drop, counts = books.figures("tray_variance", "drop_variance", "counts")
    assert (tray, drop, counts[-1]["variance"]) == ("0.00", "0.00", "0.00")
    alone = {"shift": 1, "figure": "buy-in", "amount": "5", "reason": "Mine"}
    assert books.table.refuse("amendments", alone, by=books.supervisor) == "approval-needed"


def true_night(chance):
    """Three shifts. An opener of None was not counted: it is the closer before it."""
    return [
        {
            "opener": chance.choice([None, chance.randrange(5000, 9000)]) if number else 7000,
            "closer": chance.randrange(5000, 9000),
            "buy_in": chance.randrange(1, 900),
            "drop": chance.randrange(900),
        }
        for number in range(3)
    ]


def record_messily(books, night, chance):
    """Enter some figures wrongly or not at all, and put them right in any order, at any time."""
    pending, shifts = [], []

    def catch_up(share):
        chance.shuffle(pending)
        for _ in range(round(len(pending) * share)):
            pending.pop()()
            if chance.random() < 0.2:
                sweep()

    def count(route, figure, true):
        entered = chance.choice([true, None, true and true + 500]) if true else None
        if entered:
            state = books.count(route, entered)
        else:
            state = books.table.accept(route, by=books.supervisor)
        shift = state["shift"]["id"] if figure == "opener" else shifts[-1]
        if entered != true:
            pending.append(lambda: amend(books, shift, figure, true))
        return shift

    def work(facts):
        shifts.append(shift := count("shift/open", "opener", facts["opener"]))
        books.table.accept("dealer/sign-in", books.house.credentials("dealer"))
        books.slip("fill", 300)
        void = f"slips/{books.slip('fill', 700)}/void"
        mistake = {"reason": "Wrong table", **books.witness}
        pending.append(lambda: books.table.accept(void, mistake, by=books.cashier))
        if chance.random() < 0.5:
            pending.append(lambda: amend_amount(books, shift, "buy-in", facts["buy_in"]))
        else:
            seq = books.buy_in(1000)
            pending.append(lambda: amend_amount(books, shift, "entry", facts["buy_in"], event=seq))
        catch_up(chance.random())
        count("shift/close", "closer", facts["closer"])

        def drop():
            books.drop(facts["drop"] + 50, shift)
            pending.append(lambda: amend_amount(books, shift, "drop", facts["drop"]))

        pending.append(drop)
        catch_up(chance.random())

    for facts in night:
        work(facts)
    while pending:
        catch_up(1)
    return shifts


def by_hand(facts, left):
    opener, closer, drop = facts["opener"] or left, facts["closer"], facts["drop"]
    expected, win = opener + 300 - facts["buy_in"], closer + drop - opener - 300
    figures = [opener, left and opener - left, 300, facts["buy_in"], expected, closer]
    figures += [closer - expected, drop, win, drop - facts["buy_in"], win]
    return [None if each is None else f"{each}.00" for each in figures]


@pytest.mark.slow
def test_any_order_that_ends_in_the_same_facts_gives_the_same_figures(house):
    for seed in range(int(os.environ.get("PITBOOK_MESSY_TABLES", "5"))):
        chance, books = random.Random(seed), Books(house, house.add_table(f"T{seed}"))
        night = true_night(chance)
        shifts = record_messily(books, night, chance)
        lefts = [None, *(facts["closer"] for facts in night[:-1])]
        assert [books.figures(*FIGURES, shift=shift) for shift in shifts] == [
            by_hand(facts, left) for facts, left in zip(night, lefts, strict=True)
        ], seed
    assert whole.verify().faults == []


def test_a_shared_box_is_no_one_shifts_own(house, office, books):
    books.buy_in(600)
    books.count("shift/change", 9_400)
    books.count("shift/close", 9_400)
    books.drop(100, 1, 2)
    sweep()
    rows = csv_rows(fetch(house, "csv", "reports/pit/"))
    box, *shifts = rows[rows.index(["Shifts"]) + 2 :]
    assert box == ["BJ1", "1 + 2", "", "One drop box", "", "100.00", "-500.00", "-500.00"]
    assert [row[-3:] for row in shifts if row] == [["shared"] * 3] * 2
    manager = office("manager")
    assert "Net variance, shifts 1 + 2: -500.00" in manager.get("/reports/pit/").text
    assert "Win, shifts 1 + 2" in soup(manager.get(page_of(2))).select_one(".headlines").text


@pytest.mark.parametrize(("zone", "ahead"), [("CET", 2), ("EET", 3), ("MET", 2), ("WET", 1)])
def test_a_named_shift_goes_by_the_houses_clock_in_summer(database, zone, ahead):
    ExampleHouse(time_zone=zone)
    day = date(2027, 7, 1)
    for hour in (6, 13, 14, 21, 22):
        opened = datetime(2027, 7, 1, hour - ahead, 30, tzinfo=UTC)
        Shift.objects.create(id=hour, table="BJ1", gaming_day=day, opened=opened)
    assert [
        sorted(Shift.objects.filter(Period(day, day, name).shifts).values_list("id", flat=True))
        for name in ("day", "swing", "night")
    ] == [[6, 13], [14, 21], [22]]


def test_the_form_starts_from_the_count_as_it_stands_so_one_stack_can_be_put_right(
    house, office, books
):
    books.count("shift/close", 17_803)
    Chip.objects.filter(value=100).update(in_use=False)
    supervisor, form = office("supervisor"), "/tray/1/?amend=closer"
    assert "It now stands at 17,803.00." in supervisor.get(form).text
    submit(supervisor, form, chip_2500="2", reason="Missed", **house.credentials("dealer"))
    assert books.figures("closer") == ["17853.00"]


@pytest.mark.parametrize("change", [{"value": 2_00}, {"in_use": False}])
def test_a_recount_keeps_a_chip_that_has_been_changed_since(house, office, books, change):
    books.count("shift/close", 17_803)
    chip = Chip.objects.get(value=1_00)
    vars(chip).update(change)
    saving.save_chip(chip, None)
    second = {"reason": "Missed", **house.credentials("dealer")}
    submit(office("supervisor"), "/tray/1/?amend=closer", chip_2500="2", **second)
    assert books.figures("closer") == ["17853.00"]


def signed_off():
    sweep()
    return list(Result.objects.order_by("shift").values_list("is_final", flat=True))


def test_an_amendment_that_changes_nothing_leaves_the_sign_off(office, books):
    seq = books.buy_in(500)
    books.count("shift/close", 9_500, terminal="0")
    books.count("shift/open", 9_500)
    books.count("shift/close", 9_500)
    books.drop(500, 1)
    books.drop(0, 2)
    sweep()
    office("auditor").post("/reports/sign/")
    common = {"shift": 1, "reason": "Looked again", **books.witness}
    for same in (
        {"figure": "opener", "chips": {"100": 100}},
        {"figure": "closer", "chips": {"100.00": 95, "5": 0}},
        {"figure": "drop", "amount": "500"},
        {"figure": "terminal", "amount": "0"},
        {"figure": "entry", "event": seq, "amount": "500"},
        {"figure": "entry", "event": seq, "amount": "500", "paid_with": "cash"},
        {"figure": "buy-in", "amount": "0"},
    ):
        by = books.cashier if same["figure"] == "drop" else books.supervisor
        assert books.table.refuse("amendments", common | same, by) == "no-change"
    assert signed_off() == [True, True]
    other_stacks = {"figure": "closer", "chips": {"100": 94, "25": 4}}
    books.table.accept("amendments", common | other_stacks, books.supervisor)
    assert signed_off() == [False, True]


def test_a_drop_under_0_has_no_hold_and_a_report_that_stated_one_stands(house, monkeypatch):
    books = Books(house, house.add_table(cashes_chips=True, cash_float=500_00)).begin(10_000)
    books.count("shift/close", 10_000)
    books.drop(300)
    with monkeypatch.context() as earlier:
        earlier.setattr(tray, "hold_of", lambda win, drop: Decimal(100) if drop else None)
        assert books.figures("drop", "win", "hold") == ["-200.00", "-200.00", "100"]
    reconciling.reconcile(1)
    manager = house.callers["manager"]
    report = manager.get("shifts/1/report/").json()
    assert (report["version"], report["hold"]) == (1, None)
    for path in ("reports/pit/", f"months/{Month.current()}/"):
        headlines = manager.get(path, params={"format": "json"}).json()["headlines"]
        assert (headlines["win"], headlines["hold"]) == ("-200.00", None)


def test_no_download_gives_the_figure_that_an_amendment_has_replaced(house, books):
    books.count("shift/close", 10_000)
    books.drop(700)
    sweep()
    get = house.callers["manager"].get
    readers = {
        "701.00": lambda: next(csv.DictReader(get("files/shifts/").text.splitlines()))["drop"],
        "702.00": lambda: get(f"shifts/{books.shift}/report/").json()["drop"],
        "703.00": lambda: get("reports/pit/?format=json").json()["headlines"]["drop"],
    }
    for drop, read in readers.items():
        amend_amount(books, books.shift, "drop", drop)
        assert get("shifts/").json()["results"][0]["drop"] is None
        assert read() == drop
        assert get("shifts/").json()["results"][0]["drop"] == drop


def test_a_page_leaves_many_amended_shifts_to_the_worker(office, books, monkeypatch):
    monkeypatch.setattr(outdated, "WHILE_A_PAGE_WAITS", 0)
    books.count("shift/close", 10_000)
    books.drop(700)
    sweep()
    amend_amount(books, books.shift, "drop", 701)
    browser = office("manager")
    waiting = browser.get("/reports/pit/?format=csv")
    assert (waiting.status_code, Result.objects.get().drop) == (302, 70_000)
    run_background_jobs()
    assert Result.objects.get().drop == 70_100
    assert "701.00" in bytes(BackgroundJob.objects.get().content).decode()
