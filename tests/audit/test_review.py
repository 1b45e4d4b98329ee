"""A dealer who changes the record to match what they paid, and who has to look at it."""

import pytest

from audit import tasks
from audit.models import Result
from audit.verifying import whole
from tables.models import Event, Policy
from tests.audit.books import Books
from tests.forms import filled_in, soup
from tests.pit import placing

RAISE = {"correction": "bet", "seat": 1, "amount": "2000"}


def steal(house, table):
    table.deal("T 6 K", {1: 25})
    table.accept("corrections", RAISE | house.approval())
    table.play("?? stand T 9")


def queue(house):
    return house.callers["auditor"].get("shifts/1/reviews/").json()


def review(house, table, who, event, step, **reason):
    answer = table.send(
        "reviews", {"shift": 1, "event": event, "step": step, **reason}, by=house.callers[who]
    )
    return answer.json().get("code")


@pytest.fixture
def robbed(house):
    """A closed shift, whose tray is even, and whose supervisor was in on it."""
    books = Books(house, house.add_table()).begin(10_000)
    for _ in range(4):
        steal(house, books.table)
    books.count("shift/close", 2000)
    books.drop(0)
    tasks.sweep()
    return books


def test_a_table_needs_approval_for_a_bet_that_changes_after_a_card(house, table):
    table.deal("", {1: 25})
    table.accept("corrections", RAISE | {"amount": "50"})
    table.play("T")
    assert table.refuse("corrections", RAISE) == "approval-needed"
    table.accept("undo")  # the card has been seen all the same
    assert table.refuse("corrections", RAISE) == "approval-needed"
    table.accept("corrections", RAISE | house.approval())


def test_the_theft_shows_in_every_report_and_blocks_sign_off_until_reviewed(house, office, robbed):
    def signed():
        office("auditor").post("/reports/sign/")
        return Result.objects.get().is_final

    manager = house.callers["manager"]
    report = manager.get("shifts/1/report/").json()
    assert (report["tray_variance"], report["unreviewed"]) == ("0.00", 4)
    assert [each["worth"] for each in report["exceptions"]] == ["1975.00"] * 4
    assert report["by_dealer"][0]["worth"] == "7900.00"
    assert not signed()
    for item in queue(house)["items"]:
        assert not signed()
        assert review(house, robbed.table, "manager", item["event"], "accepted") is None
    tasks.sweep()
    assert signed()
    assert manager.get("shifts/1/report/").json()["unreviewed"] == 0
    assert whole.verify(replay=True).faults == []


@pytest.mark.parametrize(
    ("play", "fix"),
    [
        ("T 6 6", {"correction": "replace", "position": 3, "entry": "A"}),
        ("T 6 2 ?? 4", {"correction": "delete", "position": 5}),
        ("6 6 5 ?? 9", {"correction": "insert", "position": 5, "entry": "double"}),
    ],
)
def test_a_better_card_or_decision_is_the_same_theft(house, office, play, fix):
    Policy.objects.update(review_threshold=10_000)
    table = house.ready_table()
    table.deal(play, {1: 500})
    table.accept("corrections", fix)
    assert [item["why"] for item in queue(house)["items"]] == ["adds-up"]


def test_small_corrections_go_up_together_once_they_add_up_on_one_seat(house, office):
    Policy.objects.update(review_threshold=6000)
    table, counts = house.ready_table(), []
    for _ in range(3):
        table.deal("T 6 6", {1: 25})
        table.accept("corrections", {"correction": "replace", "position": 3, "entry": "K"})
        table.play("?? stand T 9")
        counts.append(queue(house)["unreviewed"])
    assert counts == [0, 0, 3]
    assert "75.00" in soup(office("supervisor").get("/pit/")).text


def test_a_query_needs_an_explanation_and_nobody_reviews_their_own(house, robbed):
    table, event = robbed.table, queue(house)["items"][0]["event"]
    house.staff["dealer"].roles = ["dealer", "supervisor"]
    house.staff["dealer"].save()
    steps = [
        ("dealer", "accepted", "own-act"),
        ("manager", "explained", "not-queried"),
        ("auditor", "queried", None),
        ("auditor", "accepted", "explanation-needed"),
        ("manager", "explained", None),
        ("manager", "accepted", "own-act"),
        ("auditor", "accepted", None),
        ("auditor", "accepted", "reviewed"),
    ]
    assert review(house, table, "auditor", event, "queried") == "reason-needed"
    for who, step, refusal in steps:
        assert review(house, table, who, event, step, reason="See the video") == refusal
    assert review(house, table, "auditor", 1, "accepted") == "not-for-review"
    assert queue(house)["unreviewed"] == 3


def test_the_page_takes_a_step_once_and_shows_a_long_note_as_text(house, office, robbed):
    auditor, note = office("auditor"), "<b>Why?</b>" + "é" * 1989
    form = filled_in(auditor.get("/review/"), "#content form") | {"step": "queried", "text": note}
    for _click in range(2):
        page = auditor.post("/review/", form, follow=True)
    assert Event.objects.filter(kind="review").count() == 1
    assert note in soup(page).text
    too_long = auditor.post("/review/", form | {"text": note + "!"}, follow=True)
    assert "2,000 characters" in too_long.text
    assert "/review/" in office("manager").get("/admin/").text


def test_a_call_names_the_seat_the_card_that_goes_and_its_worth(house, office, table):
    table.deal("T 9 8 ?? stand T", {3: 100})
    fix = {"correction": "replace", "position": 3, "entry": "K", "approval": {"ask": True}}
    table.accept("corrections", fix)
    call = soup(office("supervisor").get("/pit/")).select_one("form.call").text
    assert "Seat 3: 8 was really K. It is worth 200.00." in call
    table.deal("T")
    table.accept("rulings", {"ruling": "hold", "card": "5h", "approval": {"ask": True}})
    call = soup(office("supervisor").get("/pit/")).select_one("form.call").text
    assert "5♥" in call


def test_a_changed_bet_is_shown_with_what_it_was(house, office):
    table = house.ready_table()
    table.deal("T 9 8", {1: 25, 2: 10, 3: 5})
    fix = {"correction": "bets", **placing({1: 2000, 2: 10, 4: 5})}
    said = (
        "Change the bet on seat 1 from 25.00 to 2,000.00; "
        "Change the bet on seat 3 from 5.00 to 0.00; "
        "Change the bet on seat 4 from 0.00 to 5.00."
    )
    table.accept("corrections", fix | {"approval": {"ask": True}})
    supervisor = office("supervisor")
    assert said in soup(supervisor.get("/pit/")).select_one("form.call").text
    table.accept("corrections", fix | house.approval())
    assert said in soup(office("auditor").get("/review/")).select_one("#content form").text
    assert whole.verify(replay=True).faults == []
