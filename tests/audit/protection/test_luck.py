"""Results explained, for the manager and through the API."""

import io
import json
from decimal import Decimal

import pytest
from click.testing import CliRunner
from django.urls import reverse
from pypdf import PdfReader

from audit.models import Round
from audit.protection.tasks import protect
from audit.shifts.tasks import sweep
from casino.cli import pitbook
from tests.audit.books import Books
from tests.audit.downloads import fetch, pdf_text
from tests.forms import soup

WIN, LOSS = "T 9 K ?? stand J", "7 8 T ?? stand Q"
SHIFT = "/admin/audit/shift/1/change/"
PARTS = ("edge", "timing", "play", "corrections", "side", "adjustments", "luck")


def test_a_patron_a_dealer_a_table_and_a_shift_each_add_up_as_the_exported_rounds_do(room, house):
    room.add_patron()
    room.table.accept("seats", {"seat": 2, "patron": "P-17"})
    room.table.deal("2 T 6 3 6 ?? 5 9 stand stand 4 8", {1: 10, 2: 35})
    room.table.deal(WIN, {2: 200})
    mispay = {"ruling": "mispay", "seat": 2, "amount": "205"}
    room.table.accept("rulings", mispay | house.approval())
    shift, other = room.table.close_shift(), house.ready_table("BJ2")
    other.deal(LOSS, {1: 50})
    other.accept("shoes")
    dealer = house.staff["dealer"].pk
    asked = [{}, {"dealer": dealer}, {"table": "BJ2"}, {"shift_id": shift}, {"patron": "p-17"}]
    answers = [room.luck(**query) for query in asked]
    assert [each["net"] for each in answers] == ["130.00", "130.00", "-50.00", "180.00", "170.00"]
    for each in answers:
        assert sum(Decimal(each[name]) for name in PARTS) == Decimal(each["net"])

    exported = room.api.get("luck/", params={"shift_id": shift, "format": "jsonl"}).text
    assert "Vera" not in exported
    assert CliRunner().invoke(pitbook, ["replay", "-"], input=exported).exit_code == 0
    done = CliRunner().invoke(pitbook, ["survey", "-", "--json"], input=exported)
    surveyed = json.loads(done.stdout)
    [patron] = surveyed["patrons"].values()
    assert patron.pop("rounds") == 2
    assert patron.items() <= answers[-1].items()
    assert surveyed["tables"]["BJ1"].items() <= answers[-2].items()


def test_a_late_name_and_a_late_ruling_reach_a_shoe_that_was_surveyed(room, house):
    room.add_patron()
    round = room.table.deal(WIN)["round"]["id"]
    room.table.accept("shoes")
    assert (room.luck()["net"], room.luck(patron="P-17")["net"]) == ("100.00", "0.00")
    seating = {"seat": 1, "patron": "P-17", "since": Round.objects.get().began.isoformat()}
    room.table.accept("seats", seating, by=room.table.supervisor)
    assert room.luck(patron="P-17")["net"] == "100.00"
    room.table.bet({1: 10})
    room.table.accept("rulings", {"ruling": "void", "round": round, **house.approval()})
    assert (room.luck()["net"], room.luck(patron="P-17")["wagered"]) == ("0.00", "0.00")


@pytest.mark.parametrize(
    ("plays", "verdict"),
    [
        ([WIN, LOSS] * 6, "So the result is within what chance allows."),
        ([WIN] * 11, "The result is outside that: chance goes so far at most once in"),
        ([WIN] * 7, "The result is outside that. A few large bets carry the result"),
    ],
)
def test_the_manager_is_told_whether_a_night_is_within_chance(room, office, plays, verdict):
    for play in plays:
        room.table.deal(play)
    shift = room.table.close_shift()
    sweep()
    room.work()
    manager = office("manager")
    report = manager.get(f"/admin/audit/shift/{shift}/change/", follow=True)
    for page in map(soup, (manager.get("/reports/pit/"), manager.get("/luck/"), report)):
        assert verdict in page.text
        assert "What chance allows" in page.select_one("figure.chart:has(path.band)").text
    printed = PdfReader(io.BytesIO(manager.get("/reports/pit/?format=pdf").content))
    text = " ".join(word for page in printed.pages for word in page.extract_text().split())
    assert all(message in text for message in (verdict, "What chance allows"))


def test_a_bad_choice_is_refused(room):
    for query in ("patron=nobody", "shift_id=99", "table=BJ9", "format=doc", "first=soon"):
        assert room.api.get(f"luck/?{query}").status_code == 400


def test_rounds_are_found_by_the_size_of_the_win_and_of_the_bet(room, office):
    def ids(**query):
        page = soup(office("surveillance").get("/admin/audit/round/", query))
        return {link.text for link in page.select(".sheet tbody th a")}

    small, large, lost = (
        room.table.deal(play, {1: bet})["round"]["id"]
        for play, bet in ((WIN, 10), (WIN, 400), (LOSS, 300))
    )
    room.work()
    assert ids(least_bet="300") == {large, lost}
    assert (ids(least_win="10"), ids(least_win="11")) == ({small, large}, {large})
    assert ids(least_loss="1") == {lost}


@pytest.mark.parametrize("role", ["surveillance", "auditor", "manager"])
def test_those_who_watch_the_pit_are_offered_nothing_to_do_at_a_table(room, office, role):
    room.house.add_table("BJ2")
    browser = office(role)
    page = soup(browser.get("/pit/"))
    assert (len(page.select(".tile")), page.select("#content form:not(#acknowledging)")) == (2, [])
    assert {
        browser.get(link["href"]).status_code for link in page.select('a:not([href^="#"])')
    } == {200}


def test_a_shifts_pdf_has_the_verdict(room, house):
    room.deal_with_no_tens(3)
    room.table.close_shift()
    sweep()
    room.work()
    assert "chance gives between" in " ".join(pdf_text(fetch(house, "pdf")).split())


@pytest.mark.parametrize(
    ("closer", "mend", "message"),
    [
        (9900, None, "within what chance allows"),
        (9850, None, "The counts are 50.00 short"),
        (9900, "K", "Corrections gave the players"),
    ],
)
def test_chance_is_no_excuse_for_a_shortage_or_a_correction(house, office, closer, mend, message):
    books = Books(house, house.add_table()).begin(10_000)
    books.table.deal(f"T 9 {'6' if mend else 'K'}")
    if mend:
        books.table.accept("corrections", {"correction": "replace", "position": 3, "entry": mend})
    books.table.play("?? stand J")
    books.count("shift/close", closer)
    sweep()
    protect()
    manager = office("manager")
    pages = [
        manager.get(path, follow=True).text for path in (SHIFT, "/reports/pit/", reverse("luck"))
    ]
    for text in (*pages, house.callers["manager"].get("luck/").json()["band"]["sentence"]):
        assert message in text
        assert ("within what chance allows" in text) == ("within" in message)
