"""An item appears once, for those who may see it, and closes when its cause has gone."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from audit.core import indexing
from audit.core.jobs.scheduled import Failed
from audit.disputes import steps
from audit.inbox import routing, tasks
from audit.inbox.kinds import KINDS
from audit.integrity.verifying import whole
from audit.models import InboxItem, Job
from audit.shifts.tasks import sweep
from tables.floor.house import saving
from tables.models import Device, Table, Venue
from tables.models.venue import DAYS
from tests.audit.books import Books
from tests.audit.counted import counted_table
from tests.audit.inbox.looking import LOSES, items, kinds, the, update_inbox, win
from tests.forms import errors, option, soup, submit


def test_a_large_loss_and_a_low_tray_each_appear_once_and_go_by_themselves(house, books):
    win(books.table, 5000)
    assert kinds(house) == []
    win(books.table, 5000, 5000, 5000, 4985)
    for who in ("manager", "supervisor", "manager"):
        assert kinds(house, who) == ["low-tray", "table-loss"]
    assert the(house, "table-loss")["amount"] == "24985.00"
    assert the(house, "low-tray")["amount"] == "25000.00"
    assert [kinds(house, who) for who in ("dealer", "admin", "cashier")] == [[], [], ["low-tray"]]
    number = books.slip("fill", 25_000, confirm=False)
    assert kinds(house) == ["low-tray", "slip", "table-loss"]
    books.table.accept(f"slips/{number}/confirm", by=books.cashier)
    assert kinds(house) == ["table-loss"]
    books.table.close_shift()
    assert kinds(house) == []
    assert kinds(house, status="closed") == ["low-tray", "slip", "table-loss"]


def test_a_cause_that_wavers_is_one_item_but_a_tray_that_is_low_again_is_news(house, books):
    win(books.table, 5000, 5000)
    first = the(house, "low-tray")["id"]
    books.table.deal(LOSES, {1: 1000})
    assert kinds(house) == []
    win(books.table, 1000)
    assert the(house, "low-tray")["id"] == first
    books.slip("fill", 100)
    assert the(house, "low-tray")["id"] == first
    books.slip("fill", 4000)
    assert kinds(house) == []
    win(books.table, 4500)
    assert the(house, "low-tray")["id"] != first


def test_a_mispay_and_buy_ins_move_the_tray_too(house, books):
    win(books.table, 100)
    mispay = {"ruling": "mispay", "seat": 1, "amount": "5000"}
    books.table.accept("rulings", mispay | house.approval())
    assert "low-tray" not in kinds(house)
    books.buy_in(5000, "voucher")
    assert the(house, "low-tray")["amount"] == "10000.00"


def test_those_who_count_get_no_figure_that_gives_the_tray_away(house, books, office):
    books.buy_in(1234)
    win(books.table, 5000, 5000, 5000, 135)
    loss = the(house, "table-loss", "supervisor")
    assert (loss["amount"], loss["rough"]) == ("15000.00", True)
    pages = ["/pit/", f"/tray/{books.shift}/", loss["url"]]
    for page in pages:
        assert "3,228.00" in office("manager").get(page).text
        rough = office("supervisor").get(page).text
        assert ("3,228" in rough, "about 20% of the opener" in rough) == (False, True)
    assert "3,228" not in office("cashier").get(pages[1]).text
    assert not any("15,135" in office("supervisor").get(page).text for page in pages)
    house.hire("both", "manager", "supervisor")
    assert "3,228" not in office("both").get(pages[1]).text


@pytest.mark.parametrize(("bet", "rough"), [(135, "about even"), (1350, "about -1,000.00")])
def test_those_who_count_get_the_hand_win_no_finer_than_the_fill(books, office, bet, rough):
    win(books.table, bet)
    update_inbox()
    shown = [soup(office(who).get("/pit/")).select_one(".win") for who in ("supervisor", "manager")]
    assert [each.text for each in shown] == [rough, f"-{bet:,}.00"]
    assert all(
        rough in office(who).get(f"/tray/{books.shift}/").text for who in ("supervisor", "cashier")
    )


def test_the_costliest_rounds_are_only_those_that_the_house_lost(house, books, office):
    books.table.deal(LOSES, {1: 100})
    win(books.table, 5000, 5000)
    page = soup(office("manager").get(the(house, "low-tray")["url"]))
    assert len(page.select("#rounds tbody tr")) == 2


def test_a_tile_has_its_limits_seats_drop_and_items(house, pit, office):
    pit.add("P-9", "Barred Bob", exclusion="barred")
    pit.table.send("seats", {"seat": 6, "patron": "P-9"})
    pit.seat(4)
    pit.books.buy_in(300)
    win(pit.table, 5000, 5000, 5000, seat=2)
    update_inbox()
    page = soup(office("manager").get("/pit/"))
    tile = page.select_one("#table-BJ1")
    assert [each.text[0] for each in tile.select(".taken")] == ["2", "4"]
    assert tile.select_one(".turned-away").text == "6: Turned away"
    assert tile.select_one(".limits").text == "5.00 \u2013 5,000.00"
    assert (tile.select_one(".drop").text, tile.select_one(".win.bad").text) == (
        "300.00",
        "-15,000.00",
    )
    assert len(tile.select(".item")) == 3
    assert "P-9 was turned away at seat 6: Barred." in page.select_one("#pressing").text
    assert "Turned away" in office("supervisor").get("/patrons/table/BJ1/").text


def test_help_appears_once_however_often_it_is_pressed_or_retried(house, books):
    table = books.table
    table.deal("T 9")
    for key in ("a", "a", "b", None):
        assert table.send("help", key=key).status_code == 201
        call = the(house, "help", "supervisor")
    assert InboxItem.objects.count() == 1
    assert books.supervisor.post(f"inbox/{call['id']}/acknowledge/").json()["closed"]
    table.send("help", key="a")
    indexing.forget()
    assert kinds(house) == []
    table.accept("help", {"at": {"round": "BJ1-1", "step": 9}})
    assert the(house, "help")["id"] != call["id"]
    table.accept("help", {"withdrawn": True})
    assert kinds(house) == []
    table.accept("help")
    table.play("8 ?? stand T")
    assert kinds(house) == ["help"]
    table.close_shift()
    assert kinds(house) == []
    table.accept("help")
    assert kinds(house) == ["help"]
    assert whole.verify(replay=True).faults == []


def test_an_incident_waits_until_it_is_acknowledged_and_is_in_the_shifts_report(
    house, books, later
):
    tapped = timezone.now() - timedelta(hours=2)
    books.table.accept("incidents", {"incident": "age-refusal", "tapped": tapped.isoformat()})
    assert books.table.refuse("incidents", {"incident": "fire"}, status=400) == "malformed"
    books.table.close_shift()
    update_inbox()
    later(days=40)
    item = the(house, "incident", "compliance")
    assert item["text"].startswith("Someone was refused for their age. By the tablet's clock")
    house.callers["compliance"].post(f"inbox/{item['id']}/acknowledge/")
    assert items(house, kind="incident") == []
    assert [each["kind"] for each in books.figures("exceptions")[0]] == ["incident"]


def test_a_table_is_silent_until_it_is_heard_from_again(house, books, later):
    Device.objects.update(last_seen=timezone.now())
    later(minutes=9)
    assert items(house, kind="silent-table") == []
    later(minutes=2)
    assert the(house, "silent-table")["table"] == "BJ1"
    Device.objects.update(last_seen=timezone.now())
    assert items(house, kind="silent-table") == []


def venue_with(house, code, **columns):
    saving.save_venue(venue := Venue(name=f"Inn {code}", **columns), None)
    return venue, house.add_table(code, venue=venue)


def test_a_venue_that_has_not_opened_half_an_hour_into_its_hours(house, monkeypatch):
    day = house.row.gaming_day(timezone.now()) + timedelta(days=1)
    venue, table = venue_with(house, "A", **dict.fromkeys(DAYS, "19:00-01:00"))
    venue_with(house, "B")

    def at(hours):
        moment = house.row.start_of(day) + timedelta(hours=hours - 6)
        monkeypatch.setattr(timezone, "now", lambda: moment)
        return [each["venue"] for each in items(house, kind="venue-not-open")]

    assert [at(18), at(19.4), at(19.6)] == [[], [], [venue.pk]]
    table.open_shift()
    assert at(20) == []
    table.close_shift()
    assert [at(23), at(24 + 12), at(24 + 20)] == [[], [], [venue.pk]]


def test_thresholds_are_for_each_venue_and_so_is_who_sees_what(house, office):
    venues = {}
    for code in "AB":
        venues[code], table = venue_with(house, code)
        win(Books(house, table).begin(100_000).table, 600)
    assert kinds(house) == []
    manager, page = office("manager"), "/admin/audit/inboxthresholds/add/"
    assert submit(manager, page, table_loss="500").status_code == 302
    assert "there already" in errors(submit(manager, page, table_loss="5"))
    assert [each["table"] for each in items(house)] == ["A", "B"]
    area = house.hire("area", "manager")
    area.venues = [venues["A"].pk]
    saving.save_staff(area, None)
    assert [each["table"] for each in items(house, "area")] == ["A"]
    theirs = items(house, table="B")[0]
    assert office("area").get(theirs["url"]).status_code == 404
    assert house.callers["area"].post(f"inbox/{theirs['id']}/acknowledge/").status_code == 404
    refused = house.callers["manager"].post(f"inbox/{theirs['id']}/assign/", {"owner": area.pk})
    assert refused.json()["code"] == "not-theirs"
    submit(manager, page, venue=option(manager.get(page), "venue", "Inn A"), table_loss="700")
    assert [each["table"] for each in items(house)] == ["B"]
    assert whole.verify().faults == []


def a_bad_night(house, books):
    [round] = win(books.table, 100)
    mispay = {"ruling": "mispay", "seat": 1, "amount": "900"}
    books.table.accept("rulings", mispay | house.approval())
    steps.open_dispute(house.staff["supervisor"], round, 1, 100_00, "A claim")
    books.count("shift/close", 18_000)
    books.drop(0)
    other = house.ready_table("BJ2")
    other.close_shift()
    house.staff["dealer"].licence_until = timezone.localdate() + timedelta(days=30)
    saving.save_staff(house.staff["dealer"], None)
    sweep()


def test_what_the_old_lists_had_is_there_and_each_leads_to_its_page(house, books, office, later):
    a_bad_night(house, books)
    later(days=1)
    assert kinds(house) == ["dispute", "licence", "missing-count", "review", "variance"]
    assert kinds(house, "auditor") == ["dispute", "missing-count", "review", "sign-off", "variance"]
    assert (kinds(house, "cashier"), kinds(house, "admin")) == (["missing-drop"], ["licence"])
    assert [the(house, kind)["amount"] for kind in ("variance", "review")] == ["-697.00", "800.00"]
    for who in ("auditor", "cashier", "admin"):
        browser = office(who)
        for item in items(house, who):
            assert item["text"] in soup(browser.get("/admin/")).text
            action = soup(browser.get(item["url"])).select_one("#action")["href"]
            assert browser.get(action, follow=True).status_code == 200


def test_a_rebuild_neither_closes_an_item_nor_brings_back_an_old_night(
    house, books, later, monkeypatch
):
    win(books.table, 5000, 5000, 5000)
    for _ in range(3):
        books.table.deal(LOSES, {1: 5000})
    a_bad_night(house, books)
    later(minutes=5)
    before = items(house)
    assert len(before) == 5
    indexing.forget()
    catch_up = indexing.catch_up
    monkeypatch.setattr(indexing, "catch_up", lambda seconds: None)
    monkeypatch.setattr(indexing, "_NEWS", indexing._NEWS.replace("5000", "3"))
    for _ in range(25):
        catch_up(0)
        assert items(house) == before
    assert not InboxItem.objects.exclude(closed=None).exists()


def test_a_crash_while_an_item_opens_leaves_neither_it_nor_its_messages(house, books, monkeypatch):
    win(books.table, 5000, 5000)
    with monkeypatch.context() as patch:
        patch.setattr(routing, "announce", lambda kind, items: 1 / 0)
        tasks.update()
    assert not InboxItem.objects.exists()
    tasks.update()
    assert kinds(house, kind="low-tray") == ["low-tray"]


def test_a_kind_that_fails_keeps_its_items_and_holds_up_no_other(house, books, monkeypatch):
    win(books.table, 5000, 5000)
    update_inbox()
    books.table.accept("help")
    monkeypatch.setattr(KINDS["low-tray"], "causes", lambda floor: Table.objects.get(pk=1 / 0))
    with pytest.raises(Failed, match="low-tray"):
        update_inbox()
    tasks.update()
    tasks.update()
    found = InboxItem.objects.filter(closed=None).values_list("kind", flat=True)
    assert sorted(found) == ["failed-job", "help", "low-tray"]


def test_the_page_says_so_when_the_job_has_not_begun_or_has_stopped(house, office):
    assert "has not been filled yet" in office("manager").get("/admin/").text
    tasks.update()
    assert "Nothing needs you now." in office("manager").get("/inbox/").text
    Job.objects.update(ran=timezone.now() - timedelta(minutes=2))
    assert "has not been brought up to date" in office("manager").get("/admin/").text


@pytest.mark.slow
def test_whatever_is_played_the_open_items_are_the_present_causes(house, books):
    random, tray, result = Random(7), 19_597, 0
    for _ in range(25):
        books.table.accept("shoes")
        if random.random() < 0.2:
            books.slip("fill", 5000)
            tray += 5000
        else:
            bet, wins = random.choice([500, 2500, 5000]), random.random() < 0.7
            win(books.table, bet) if wins else books.table.deal(LOSES, {1: bet})
            tray, result = (each + (-bet if wins else bet) for each in (tray, result))
        wanted = ["low-tray"] * (tray < 19_597 / 2) + ["table-loss"] * (result <= -15_000)
        assert kinds(house) == wanted
    assert InboxItem.objects.filter(kind="table-loss").count() == 1


def test_a_counted_table_has_no_level_before_a_count_but_may_call_for_help(house, office):
    counted = counted_table(house).begin(20_000)
    counted.table.accept("help")
    assert office("manager").get(the(house, "help")["url"]).status_code == 200
    assert kinds(house) == ["help"]
    assert not soup(office("manager").get("/pit/")).select(".tray")
