"""One croupier, who gives a reason where a second person would give a PIN."""

import pytest

from audit.integrity.verifying import whole
from audit.models import Result, Shift
from audit.shifts.tasks import sweep
from tables.floor import states
from tests.forms import soup
from tests.pit import nets, placing

WHY = {"reason": "Working alone"}


def counted(total):
    return {"chips": {"100": total // 100}, **WHY}


@pytest.fixture
def alone(house):
    table = house.add_table(lone=True)
    table.accept("dealer/sign-in", house.credentials("dealer"))
    table.accept("shift/open", counted(10_000))
    table.accept("shoes")
    return table


def queue(house, shift=1):
    items = house.callers["auditor"].get(f"shifts/{shift}/reviews/").json()["items"]
    return [(item["why"], item["worth"]) for item in items]


def test_a_night_alone_is_reviewed_act_by_act_before_it_is_signed(house, office, alone):
    alone.deal("T 9 9 ?? stand 8")
    fix = {"correction": "replace", "position": 6, "entry": "A"}
    assert nets(alone.accept("corrections", fix | WHY)) == {1: "-100.00"}
    alone.deal("T 9", {1: 50})
    assert alone.refuse("shift/close", counted(10_100)) == "round-open"
    alone.accept("rulings", {"ruling": "void", **WHY})
    assert alone.accept("counts", counted(10_100))["tray"]["variance"] == "0.00"
    alone.accept("shift/close", counted(10_000))
    alone.accept("amendments", {"shift": 1, "figure": "closer", **counted(10_100)})
    alone.accept("drops", {"shifts": [1], "cash": 0}, by=house.callers["cashier"])
    worths = ["10000.00", "200.00", "50.00", "100.00", "100.00"]
    assert queue(house) == [("lone", worth) for worth in worths]

    def is_signed():
        sweep()
        office("auditor").post("/reports/sign/")
        return Result.objects.get().is_final

    assert (is_signed(), Shift.objects.get().unreviewed) == (False, 5)
    page = soup(office("manager").get("/review/")).text
    assert page.count("Reason: Working alone") == 5
    assert "The dealer counted 10,000.00 alone, and nothing confirms it" in page
    assert "The tray is 100.00 short" in page
    assert "counted 10,000.00 at the close, and the record gives 10,100.00" in page
    for item in house.callers["auditor"].get("shifts/1/reviews/").json()["items"]:
        step = {"shift": 1, "event": item["event"], "step": "accepted"}
        alone.accept("reviews", step, by=house.callers["manager"])
    assert is_signed()
    assert whole.verify(replay=True).faults == []


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("undo", {}),
        ("rulings", {"ruling": "void"}),
        ("counts", {"chips": {"100": 1}}),
        ("shift/close", {}),
        ("shift/change", {}),
        ("recording/suspend", {}),
        ("gaps", {"began": "2027-01-31T22:00Z", "ended": "2027-01-31T22:20Z"}),
    ],
)
def test_each_act_needs_a_reason_and_is_reviewed_once(house, alone, route, body):
    alone.deal("T 9 9 ?? stand 8")
    assert alone.refuse(route, body) == "reason-needed"
    answers = [alone.send(route, body | WHY, key="twice").status_code for _ in range(2)]
    assert (answers, [why for why, _ in queue(house)]) == ([201, 201], ["lone", "lone"])


def test_at_any_other_table_a_reason_is_not_enough(table):
    table.deal("T 9 9 ?? stand 8")
    assert table.refuse("undo", WHY) == "approval-needed"
    assert table.refuse("shift/close", counted(100), status=403) == "forbidden"


def test_what_needs_nobody_or_a_supervisor_approves_is_not_up_for_review(house, alone):
    alone.deal("T 9", {1: 5})
    alone.accept("undo", WHY)
    alone.accept("rulings", {"ruling": "void", **house.approval()})
    alone.close_shift(chips={"100": 100}, witness=house.credentials("dealer"))
    assert queue(house) == [("lone", "10000.00")]


def test_bets_outside_the_limits_are_worth_themselves(house, alone):
    bets = placing({1: 6000, 2: 25})
    assert alone.refuse("rounds", bets) == "outside-limits"
    alone.accept("rounds", bets | WHY)
    assert queue(house)[1:] == [("lone", "6000.00")]


def test_the_cage_and_the_cash_still_take_two(house, alone):
    fill = {"type": "fill", "chips": {"100": 5}}
    assert alone.refuse("slips", fill, status=403) == "forbidden"
    number = alone.accept("slips", fill, by=alone.supervisor)["slip"]["number"]
    assert alone.refuse(f"slips/{number}/void", WHY) == "approval-needed"
    missed = {"shift": 1, "figure": "buy-in", "amount": "500", **WHY}
    assert alone.refuse("amendments", missed) == "approval-needed"


def test_a_croupier_who_is_also_a_supervisor_cannot_review_their_own_night(house):
    house.hire("owner", "dealer", "supervisor")
    table = house.add_table(lone=True)
    table.accept("dealer/sign-in", house.credentials("owner"))
    opened = table.accept("shift/open", counted(500))["seq"]
    step = {"shift": 1, "event": opened, "step": "accepted"}
    assert table.refuse("reviews", step, by=house.callers["owner"]) == "own-act"


def test_nobody_opens_without_signing_in_and_a_pin_that_never_came_is_reviewed(house):
    table = house.add_table(lone=True)
    assert table.state()["next"]["expects"] == "dealer"
    assert table.refuse("shift/open", counted(500)) == "no-dealer"
    table.accept("dealer/sign-in", {"number": house.staff["dealer"].number, "offline": True})
    states._known.clear()
    first = table.accept("shift/open", counted(500))["shift"]["id"]
    table.accept("shift/close", counted(500))
    second = table.accept("shift/open", WHY)["shift"]["id"]
    assert queue(house, first) == [("no-pin", "500.00")]
    assert queue(house, second) == []


def test_a_count_that_agrees_with_the_record_needs_no_review(house, alone):
    alone.deal("T 9 8 ?? stand T")
    alone.accept("buy-ins", {"amount": "500"})
    alone.accept("counts", counted(9600))
    second = alone.accept("shift/change", counted(9600))["shift"]["id"]
    alone.accept("shift/close", counted(9600))
    third = alone.accept("shift/open", counted(9600))["shift"]["id"]
    alone.accept("shift/close", counted(9600))
    fourth = alone.accept("shift/open", counted(9900))["shift"]["id"]
    assert queue(house) == [("lone", "10000.00")]  # no record bears out a table's first count
    assert (queue(house, second), queue(house, third)) == ([], [])
    assert queue(house, fourth) == [("lone", "300.00")]
