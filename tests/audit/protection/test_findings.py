"""Findings in a house: raising, showing and closing them."""

import io
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from pypdf import PdfReader

from audit.core import indexing
from audit.integrity.verifying import whole
from audit.models import Shift, Shoe, Watch
from audit.patrons import erasing
from audit.protection import surveying
from benchmarks.habits import Player
from tables.errors import Refusal
from tables.models import Patron, Table
from tests.audit.downloads import chart_on
from tests.audit.protection.survey.floors import shoes, table_with
from tests.forms import soup, submit
from tests.pit import call_for


@pytest.mark.slow
def test_nothing_is_worked_out_or_shown_until_the_shoe_has_ended(room, office):
    def shown():
        findings, wagered = room.findings(), room.luck()["wagered"]
        return len(findings), wagered, bool(room.api.get("luck/?format=jsonl").text)

    room.deal_with_no_tens()
    assert shown() == (0, "0.00", False)
    room.table.accept("shift/change", by=room.table.supervisor)
    assert shown() == (0, "0.00", False)
    assert "No shoe of these has ended" in office("manager").get("/reports/pit/").text
    room.table.accept("shoes")
    room.table.deal("T 9 K ?? stand T", {1: 500})
    assert shown() == (1, "150.00", True)


def test_a_shoe_that_goes_on_after_its_table_closed_is_withdrawn(room):
    room.deal_with_no_tens(3)
    room.table.close_shift()
    assert room.luck()["wagered"] == "30.00"
    room.table.open_shift()
    assert room.api.get("luck/?format=jsonl").text == ""  # even before the job has run
    assert room.luck()["wagered"] == "0.00"
    room.table.accept("dealer/sign-in", room.house.credentials("dealer"))
    room.deal_with_no_tens(2)
    room.table.accept("shoes")
    assert room.luck()["wagered"] == "50.00"


def test_a_finding_has_its_evidence_on_a_page_and_in_a_pdf(room, office):
    Table.objects.update(camera="Dome <7>")
    first, *_ = room.deal_with_no_tens()
    room.table.accept("shoes")
    [finding] = room.findings()
    assert (finding["kind"], finding["table"], finding["rounds"]) == ("short-shoe", "BJ1", 15)
    assert finding["odds"] > 1000
    assert float(finding["worth_an_hour"]) < 0
    browser, path = office("surveillance"), f"/findings/{finding['id']}/"
    assert soup(browser.get("/findings/")).select_one(f'a[href="{path}"]')
    page = soup(browser.get(path))
    assert page.select_one(f'a[href="/admin/audit/round/{first}/change/"]')
    result = browser.get(page.find("a", string="Luck or leak", href=re.compile("table"))["href"])
    assert soup(result).select_one(f'a[href="{path}"]')
    assert "A leak can hide inside the band" in result.text
    assert "Cards seen" in chart_on(browser, path)
    [opened] = page.select("figure.chart [data-x]:not([hidden]) bdi:not([dir])")
    assert (finding["pattern"], opened.text) == ("few-T", "10\u2013K")
    assert page.select_one('.report-head a[href="#close"]')
    printed = PdfReader(io.BytesIO(browser.get(f"{path}?format=pdf").content)).pages[0]
    for text in page.text, printed.extract_text():
        assert all(
            message in text for message in ("Consistent with missing cards", "Dome <7>", first)
        )


def test_closing_is_on_the_record_and_evidence_then_starts_afresh(room, office):
    room.deal_with_no_tens()
    room.table.accept("shoes")
    [finding] = room.findings()
    path, note = f"/findings/{finding['id']}/", "<b>Counted</b> " + "long " * 390
    assert office("manager").post(path, {"note": note}).status_code == 403
    assert submit(office("surveillance"), path, "#close", note=note).status_code == 302
    assert room.close(finding).json()["code"] == "already-closed"
    assert note.strip() in soup(office("auditor").get(path)).text
    room.table.accept("shoes")
    room.table.deal("T 9 K ?? stand T")
    room.table.accept("shoes")
    assert room.findings() == []

    room.deal_with_no_tens()
    room.table.accept("shoes")
    [again] = room.findings()
    assert again["shoes"] <= 2
    assert [room.close(again, key="once").status_code for _ in range(2)] == [201, 201]
    room.work()
    before = room.rows()
    indexing.forget()
    room.work()
    assert room.rows() == before
    assert whole.verify().faults == []


def test_more_shoes_strengthen_a_finding_and_new_cards_are_another_matter(room):
    for new_cards in (False, True, False):
        room.deal_with_no_tens()
        room.table.accept("shoes", {"new_cards": new_cards})
        room.work()
    assert sorted(each["shoes"] for each in room.findings()) == [1, 2]


@pytest.mark.parametrize("why", ["gap", "late gap", "continuous", "changed", "training"])
def test_cards_that_cannot_be_counted_raise_nothing(room, house, office, why):
    options = {"continuous": {"continuous": True}, "training": {"training": True}}
    table = room.table = house.ready_table("BJ2", **options.get(why, {}))
    began = timezone.now().isoformat()
    room.deal_with_no_tens()
    gap = {"began": began, "ended": timezone.now().isoformat(), **house.approval()}
    if why == "gap":
        table.accept("gaps", gap)
    if why == "changed":
        table.bet({1: 10})
        table.accept("rulings", {"ruling": "shoe-changed", **house.approval()})
        table.play("9 8 9 ?? stand 9")
    table.accept("shoes")
    if why == "late gap":
        table.accept("gaps", gap)
    assert (room.findings(), room.luck()["timing"]) == ([], "0.00")
    rows = soup(office("auditor").get("/luck/")).select('[aria-label="Left out"] td.number')
    assert [cell.text for cell in rows] == {"training": [], "changed": ["16"]}.get(why, ["15"])


def enter(table, history, approval):
    table.bet(history["bets"])
    for word in history["play"].split():
        route, body = call_for(word)
        if word.startswith(("mispay", "void-seat")):
            route, body = "rulings", {"ruling": body.pop("action"), **body, **approval}
        table.accept(route, body)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "planted", "drawn"),
    [
        ("counting", {"betting": "counts"}, "Average bet"),
        ("counting", {"betting": "counts aces and fives"}, "fives less the aces"),
        ("hole-card", {"sees": 0.9}, "suited the hole card"),
        ("mistakes", {"favoured": 0.6}, "Another seat"),
    ],
)
def test_a_patron_with_an_edge_is_found_from_the_trail(
    room, office, settings, kind, planted, drawn
):
    settings.THROTTLE = False
    room.add_patron()
    room.table.accept("seats", {"seat": 2, "patron": "P-17"})
    table = table_with(Player("P", 10, **planted), Player("Q", 10), slips=0)
    while not (findings := room.findings()):
        assert table.shoes < 15
        for history in shoes(table, 1):
            enter(room.table, history, room.house.approval())
        room.table.accept("shoes")
    [finding], browser = findings, office("surveillance")
    assert (finding["kind"], finding["patron"]) == (kind, "P-17")
    path = f"/findings/{finding['id']}/"
    assert drawn in chart_on(browser, path)
    assert ["Vera" in each.get(path).text for each in (browser, office("auditor"))] == [True, False]
    assert room.api.get(f"findings/{finding['id']}/?format=pdf").content.startswith(b"%PDF")


@pytest.mark.slow
def test_a_side_bet_counters_finding_names_the_bet(room, house, office, settings):
    settings.THROTTLE = False
    room.add_patron()
    room.table = house.ready_table("BJ2", overrides={"side_bets": ["over-under"]})
    room.table.accept("seats", {"seat": 2, "patron": "P-17"})
    table = table_with(Player("P", 10, siding="knows the odds"), slips=0)
    while not (findings := room.findings()):
        assert table.shoes < 15
        for history in shoes(table, 1):
            enter(room.table, history, house.approval())
        room.table.accept("shoes")
    [finding], browser = findings, office("surveillance")
    assert (finding["kind"], finding["pattern"], finding["patron"]) == ("counting", "sides", "P-17")
    path = f"/findings/{finding['id']}/"
    assert "Side bets, against" in chart_on(browser, path)
    assert re.search(r"It shows in: .*er 13.* It costs the house", soup(browser.get(path)).text)


def test_evidence_that_was_stored_with_fewer_patterns_is_kept(room):
    room.table.deal("2 9 4 ?? 5 6 stand T", {1: 10})
    room.table.deal("T 9 8 ?? stand T", {1: 40})
    room.table.accept("shoes")
    room.work()
    watch, kept = Watch.objects.get(kind="counting"), 12
    logs, runs, *rest = watch.tally
    watch.tally = [logs[:kept], runs[:kept], *rest]
    assert surveying.tally_of(watch).logs[:kept].tolist() == logs[:kept]
    clue = watch.clues.get()
    watch.clues.update(logs=bytes(clue.logs)[: 4 * kept], worth=bytes(clue.worth)[:4])
    surveying.add_up_again(watch)
    assert watch.tally[0][:kept] == pytest.approx(logs[:kept], abs=0.001)
    assert len(watch.tally[0]) == len(logs)


def test_the_luck_page_opens_on_the_last_day_that_has_a_shoe(room, office):
    room.deal_with_no_tens(3)
    room.table.close_shift()
    room.work()
    day = Shift.objects.get().gaming_day - timedelta(days=3)
    Shift.objects.update(gaming_day=day)
    assert soup(office("auditor").get("/luck/")).select_one("[name=first]")["value"] == str(day)
    assert room.api.get("luck/").json()["wagered"] == "0.00"


def test_a_finding_follows_a_merge_and_holds_up_an_erasure(room, house, office):
    for card in ("P-1", "P-2"):
        room.add_patron(card)
    room.table = house.ready_table("BJ2", continuous=True)
    room.table.accept("seats", {"seat": 1, "patron": "P-1"})
    for _ in range(40):
        room.table.deal("A 9 K ??")
    room.table.close_shift()
    [finding] = room.findings()
    assert (finding["kind"], finding["patron"]) == ("results", "P-1")
    assert "luck" in chart_on(office("manager"), f"/findings/{finding['id']}/")
    house.callers["manager"].post("patrons/P-1/merge/", {"into": "P-2"})
    assert [(each["id"], each["patron"]) for each in room.findings()] == [(finding["id"], "P-2")]
    assert room.luck(patron="P-2")["wagered"] == "4000.00"
    house.callers["manager"].post("patrons/P-1/unmerge/")
    assert [(each["id"], each["patron"]) for each in room.findings()] == [(finding["id"], "P-1")]
    assert [room.luck(patron=card)["wagered"] for card in ("P-1", "P-2")] == ["4000.00", "0.00"]
    patron, later = Patron.with_card("P-1"), timezone.now().replace(2099, day=1)
    with pytest.raises(Refusal, match=r"Finding .* is still open"):
        erasing.check(patron, later)
    room.close(finding)
    erasing.check(patron, later)


def test_no_transaction_is_open_while_a_shoe_is_surveyed(room, monkeypatch):
    def watched(shoe):
        in_transaction.append(connection.in_atomic_block)
        return clues_in(shoe)

    in_transaction, clues_in = [], surveying.clues_in
    monkeypatch.setattr(surveying, "clues_in", watched)
    room.deal_with_no_tens(3)
    room.table.accept("shoes")
    room.work()
    assert in_transaction == [False]
    assert not Shoe.objects.filter(is_due=True).exists()
