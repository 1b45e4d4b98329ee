"""A dealer who changes the record to match what they paid, and who has to look at it."""

import io
import zipfile

import pytest

from audit.core.period import Period
from audit.integrity.verifying import whole
from audit.models import Result
from audit.shifts.tasks import sweep
from tables.models import Event, Policy
from tests.audit.books import Books
from tests.audit.integrity.test_inspection import examined, packed
from tests.forms import filled_in, soup, submit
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
    sweep()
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
    sweep()
    assert signed()
    assert manager.get("shifts/1/report/").json()["unreviewed"] == 0
    assert whole.verify(replay=True).faults == []


@pytest.mark.parametrize(
    ("play", "fix"),
    [
        ("T 6 6", {"correction": "replace", "position": 3, "entry": "A"}),
        ("T 6 2 ?? 4", {"correction": "delete", "position": 5}),
        ("6 6 5 ?? 9", {"correction": "insert", "position": 5, "entry": "stand"}),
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
    assert counts == [0, 2, 3]
    assert "150.00" in soup(office("supervisor").get("/pit/")).text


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
    auditor, note = office("auditor"), "<b>Why?</b>" + "é\n" * 994 + "é"
    form = filled_in(auditor.get("/review/"), "#content form") | {"step": "queried"}
    form["text"] = note.replace("\n", "\r\n")  # as a browser sends it
    for _click in range(2):
        page = auditor.post("/review/", form, follow=True)
    assert Event.objects.filter(kind="review").count() == 1
    assert note in soup(page).text
    too_long = auditor.post("/review/", form | {"text": note + "!"}, follow=True)
    assert "2,000 characters" in too_long.text
    assert soup(too_long).select_one("textarea").text == note + "!"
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
    message = (
        "Change the bet on seat 1 from 25.00 to 2,000.00; "
        "Change the bet on seat 3 from 5.00 to 0.00; "
        "Change the bet on seat 4 from 0.00 to 5.00."
    )
    table.accept("corrections", fix | {"approval": {"ask": True}})
    supervisor = office("supervisor")
    assert message in soup(supervisor.get("/pit/")).select_one("form.call").text
    table.accept("corrections", fix | house.approval())
    assert message in soup(office("auditor").get("/review/")).select_one("#content form").text
    assert whole.verify(replay=True).faults == []


def items(house):
    return [(item["why"], item["worth"]) for item in queue(house)["items"]]


def test_a_round_is_worth_what_lies_between_its_first_record_and_its_payout(house, office):
    Policy.objects.update(review_threshold=15_000)
    table = house.ready_table()
    table.deal("T T 9 6 9 ?? K", {1: 100, 2: 10})
    table.accept("corrections", {"correction": "replace", "position": 7, "entry": "3"})
    table.accept("corrections", {"correction": "replace", "position": 7, "entry": "5"})
    assert items(house) == []
    sweep()
    table.play("stand T")
    assert items(house) == [("adds-up", "200.00")]
    assert "may have moved 200.00" in office("auditor").get("/review/").text
    table.close_shift()
    sweep()
    report = house.callers["manager"].get("shifts/1/report/").json()
    assert [each.get("worth") for each in report["exceptions"]] == [None, "200.00"]
    assert (report["by_dealer"][0]["worth"], report["unreviewed"]) == ("200.00", 1)


def test_a_change_that_is_spread_over_the_seats_is_reviewed_as_a_whole(house, office):
    table = house.ready_table()
    table.deal("T T T 9 9 9 9 ?? stand stand stand 5", dict.fromkeys((1, 2, 3), 25))
    table.accept("corrections", {"correction": "replace", "position": 12, "entry": "8"})
    assert items(house) == [("adds-up", "150.00")]
    sweep()
    assert "The changes to this round are over" in office("auditor").get("/review/").text


def test_a_card_that_is_taken_back_and_entered_again_is_worth_nothing(house):
    Policy.objects.update(review_threshold=1)
    table = house.ready_table()
    table.deal("T 9 K ?? stand T")
    table.accept("undo", house.approval())
    table.play("J")
    assert items(house) == []


@pytest.mark.parametrize(
    "ruling",
    [
        {"ruling": "as-paid", "nets": [{"seat": 1, "net": "5025"}]},
        {"ruling": "mispay", "seat": 1, "amount": "5025"},
    ],
)
def test_a_ruling_that_moves_money_is_reviewed_by_someone_else(house, table, ruling):
    table.deal("T 9 K ?? stand T", {1: 25})
    event = table.accept("rulings", ruling | house.approval())["seq"]
    assert items(house) == [("adds-up", "5000.00")]
    # A later act, approved by another, does not let the first approver review the round.
    house.hire("second", "supervisor")
    burn = {"ruling": "burn", "approval": house.credentials("second"), "reason": "Exposed"}
    last = table.accept("rulings", burn)["seq"]
    assert review(house, table, "supervisor", last, "accepted") == "own-act"
    assert review(house, table, "auditor", event, "accepted") == "not-for-review"


def test_a_review_covers_only_what_had_happened_by_then(house):
    Policy.objects.update(review_threshold=5000)
    table = house.ready_table()
    table.deal("T 9 6")
    fix = {"correction": "replace", "position": 3, "entry": "K"}
    event = table.accept("corrections", fix)["seq"]
    assert review(house, table, "auditor", event, "accepted") == "round-open"
    table.play("?? stand T")
    assert review(house, table, "auditor", event, "accepted") is None
    table.accept("rulings", {"ruling": "mispay", "seat": 1, "amount": "900"} | house.approval())
    assert [item["status"] for item in queue(house)["items"]] == ["accepted", "waiting"]


def test_what_is_not_accepted_is_signed_off_and_shown_with_all_that_was_said(house, office, robbed):
    table, auditor = robbed.table, office("auditor")
    first, second, *others = queue(house)["items"]
    review(house, table, "manager", first["event"], "queried", reason="Why was it raised?")
    review(house, table, "supervisor", first["event"], "explained", reason="A hidden chip")
    submit(auditor, "/review/", step="not-accepted", text="The video shows 25", loss="1,975")
    assert review(house, table, "auditor", second["event"], "not-accepted") == "reason-needed"
    assert review(house, table, "auditor", second["event"], "accepted", loss="5") == "no-loss"
    review(house, table, "auditor", second["event"], "queried", reason="And this?")
    review(house, table, "auditor", second["event"], "not-accepted", reason="Nobody answers")
    for each in others:
        review(house, table, "auditor", each["event"], "accepted")
    assert review(house, table, "manager", first["event"], "accepted") == "reviewed"
    ended = [(item["status"], item["loss"]) for item in queue(house)["items"][:2]]
    assert ended == [("not-accepted", "1975.00"), ("not-accepted", None)]
    auditor.post("/reports/sign/")
    assert Result.objects.get().is_final

    message = ["Why was it raised?", "A hidden chip", "The video shows 25", "Manager", "Auditor"]
    report = f"/admin/audit/report/{Result.objects.get().report_id}/change/"
    for path in (report, f"/admin/audit/round/{first['round']}/change/", "/review/past/"):
        page = soup(auditor.get(path)).select_one("#content").text
        assert all(words in page for words in [*message, "Not accepted: a loss of 1,975.00"]), path
    narrowed = soup(auditor.get("/review/past/?not-accepted=1")).text
    assert ("an incident" in narrowed, "Accepted" in narrowed) == (True, False)

    day = Result.objects.get().gaming_day
    content = packed(Period(day, day))
    examined(content)
    with zipfile.ZipFile(io.BytesIO(content)) as bundle:
        assert all(words in bundle.read("reviews/BJ1.jsonl").decode() for words in message)
        assert all(words in bundle.read("notes.jsonl").decode() for words in message[:3])
        assert bundle.read("events/BJ1.jsonl").count(b'"kind":"review"') == 7
