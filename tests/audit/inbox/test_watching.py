"""Watched patrons, their notes, and what surveillance may read and pass on."""

import re

import pytest

from audit.models import Finding
from audit.protection import advice, events
from audit.protection.survey.subjects import Who
from audit.shifts.tasks import sweep
from tables.models import Note, Patron
from tests.audit.inbox.looking import items, kinds, the, update_inbox, win
from tests.audit.protection.conftest import Room
from tests.forms import errors, filled_in, soup, submit

PAGE = "/patrons/1/"


@pytest.fixture
def finding(pit):
    who = Who(patron=str(Patron.with_card("P-17").pk)).key
    figures = {"odds": 10**6, "an_hour": 80_00, "shoes": 4, "rounds": 90, "tables": ["BJ1"]}
    since = Patron.objects.get().created
    events.raise_(Finding(kind="counting", who=who, pattern="bets", since=since, **figures))
    return Finding.objects.get()


def test_a_patron_with_a_finding_who_wins_is_one_story_on_one_page(house, pit, finding, office):
    assert kinds(house) == ["finding"]
    pit.seat(1)
    rounds = win(pit.table, *[5000] * 5)
    pit.table.deal("Ah 9d")
    assert kinds(house) == ["finding", "low-tray", "patron-win", "table-loss", "watched-patron"]
    for kind in ("table-loss", "watched-patron", "patron-win", "low-tray"):
        page = soup(office("manager").get(the(house, kind)["url"]))
        assert "-5,403.00" in page.select_one("#table").text
        assert "Vera Quillfeather" in page.select_one("#patrons").text
        assert "Consistent with counting cards" in page.select_one("#findings").text
        assert {a.text for a in page.select("#rounds tbody a")} == set(rounds)
    assert "Vera" not in office("cashier").get(the(house, "low-tray")["url"]).text
    assert "Needs attention" in (report := office("manager").get("/reports/pit/").text)
    assert "The table has lost 15,000.00 or more" in report
    pit.table.accept("seats", {"seat": 1, "patron": None})
    assert kinds(house) == ["finding", "low-tray", "table-loss"]


def test_the_pit_learns_what_a_finding_is_only_once_it_is_passed_on(house, pit, finding, office):
    pit.seat(1)
    supervisor, watched = office("supervisor"), the(house, "watched-patron", "supervisor")
    assert watched["text"] == "P-17 has an open finding, and has sat down."
    assert "counting" not in supervisor.get(watched["url"]).text + supervisor.get(PAGE).text
    page = f"/findings/{finding.pk}/"
    assert office("manager").post(page, {"to_pit": "x"}).status_code == 403
    assert submit(office("surveillance"), page, "#pass", to_pit="Shuffle early").status_code == 302
    passed = the(house, "passed-finding", "supervisor")
    assert passed["text"] == "Consistent with counting cards. What the pit is to do: Shuffle early"
    assert "Shuffle early" in soup(supervisor.get(PAGE)).select_one("#findings").text
    pit.post("surveillance", f"findings/{finding.pk}/close/", note="Backed off")
    pit.post("surveillance", f"findings/{finding.pk}/pass/", 409, note="Again")
    assert kinds(house) == []


def test_a_flag_an_instruction_and_notes_on_a_patrons_page(house, pit, office):
    supervisor, manager = office("supervisor"), office("manager")
    stale = filled_in(supervisor.get(PAGE), "#watch form")
    submit(manager, PAGE, "#watch form", instruction="Flat bet only")
    submit(supervisor, PAGE, "#notes form", note="Came with a friend")
    assert "Someone else has just changed" in errors(supervisor.post(PAGE, stale))
    assert "Came with a friend" in soup(manager.get(PAGE)).select_one("#notes").text
    assert "Flat bet" not in office("cashier").get(PAGE).text
    office("cashier").post(PAGE, {"note": "Not theirs to write"})
    assert len(house.callers["manager"].get("patrons/P-17/notes/").json()["notes"]) == 1
    assert kinds(house) == []
    pit.seat(3)
    assert the(house, "watched-patron")["text"].endswith("Instruction to the pit: Flat bet only")
    submit(manager, PAGE, "#watch form", instruction="", is_watched=None)
    assert kinds(house) == []


def test_a_merge_lifts_no_flag_and_the_kept_patron_can_lift_it(house, pit):
    pit.add("P-18")
    pit.post("manager", "patrons/P-18/watch/", watched=True)
    pit.post("manager", "patrons/P-18/merge/", into="P-17")
    pit.seat(1)
    assert the(house, "watched-patron")["patron"] == "P-17"
    assert not pit.post("manager", "patrons/P-17/watch/", key="k", watched=False)["watched"]
    assert kinds(house) == []


def test_all_that_was_written_of_a_patron_is_exported_and_erased(house, pit, finding):
    pit.policy(retention_years=0)
    pit.post("manager", "patrons/P-17/watch/", watched=True, instruction="text-1")
    pit.post("manager", "patrons/P-17/notes/", note="text-2")
    pit.post("surveillance", f"findings/{finding.pk}/pass/", note="text-3")
    pit.seat(1)
    pit.post("manager", f"inbox/{the(house, 'watched-patron')['id']}/notes/", note="text-4")
    pit.post("surveillance", f"findings/{finding.pk}/close/", note="text-5")
    pit.table.close_shift()
    held = house.callers["manager"].get("patrons/P-17/export/").json()
    assert sorted(held["notes"]) == [f"text-{n}" for n in range(1, 6)]
    assert {"patron-watch", "patron-noted"} <= {each["kind"] for each in held["events"]}
    update_inbox()
    pit.post("manager", "patrons/P-17/erase/")
    assert not Note.objects.exists()
    assert not re.search("P-17|text-", str(items(house, status="closed")))


def test_a_short_shoe_is_told_in_plain_words(house, table, office):
    room = Room(house, table)
    room.deal_with_no_tens()
    table.accept("shoes")
    [found] = room.findings()
    page = office("surveillance").get(f"/findings/{found['id']}/").text
    assert "Tens and pictures: about 96 of the 96 seem to be missing at BJ1." in page
    assert "Players are being short-changed" in page
    assert "The cards must come off the table now." in the(house, "finding")["text"]
    finding = Finding.objects.get()
    finding.exhibit["points"] = [["T", 64, 280 * 96 / 312, 0]]  # a whole shoe that lacks 32
    assert "about 32 of the 96" in advice.in_plain_words(finding)


def test_surveillance_reads_exceptions_reviews_and_reports_but_changes_none(house, books, office):
    win(books.table, 100)
    mispay = {"ruling": "mispay", "seat": 1, "amount": "900"}
    event = books.table.accept("rulings", mispay | house.approval())["seq"]
    books.count("shift/close", 1000)
    sweep()
    room = office("surveillance")
    assert "Mispay" in room.get("/reports/exceptions/").text
    review = soup(room.get("/review/")).select_one(".review")
    assert ("800.00" in review.text, review.select("button")) == (True, [])
    step = {"shift": books.shift, "events": event, "step": "accepted", "key": "0" * 32}
    assert room.post("/review/", step).status_code == 403
    report = room.get(f"/admin/audit/shift/{books.shift}/change/", follow=True)
    assert (report.status_code, soup(report).select("#explain")) == (200, [])
    assert room.post(report.wsgi_request.path, {"text": "Mine"}).status_code == 403
    assert house.callers["surveillance"].get(f"shifts/{books.shift}/reviews/").status_code == 200


def test_barred_in_the_register_means_barred_today(pit, office):
    pit.add("P-1", "Then", exclusion="barred", excluded_until="2020-01-01")
    pit.add("P-2", "Now", exclusion="barred", document="AB 123456")
    pit.add("P-3", "Soon", exclusion="barred", excluded_from="2999-01-01")
    pit.add("P-4", "Now again", document="ab-123456")
    rows = soup(office("manager").get("/admin/tables/patron/")).select("#result_list tbody tr")
    assert [row.a.text for row in rows if "Barred" in row.text] == ["P-2", "P-4"]
