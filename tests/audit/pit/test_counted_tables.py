"""A counted table on the floor: what it takes, what it refuses, and changing a table's kind."""

import pytest

from audit.core import indexing
from audit.integrity.verifying import whole
from audit.models import Shoe
from audit.protection import shoes, surveying
from audit.shifts.tasks import sweep
from tables.errors import Refusal
from tables.floor import snapshots, states
from tables.models import Event, Game, Table
from tables.models.tokens import DeviceKind
from tests.audit.books import Books
from tests.audit.counted import CountedBooks, change_kind, counted_table
from tests.forms import errors, option, soup, submit


def test_its_state_has_a_game_and_no_rules(roulette):
    path, forecast = "tables/AR1/", {"Pitbook-Forecast": "1"}
    state = roulette.table.get(path, headers=forecast).json()
    assert (state["table"], state["game"], state["rules"]) == ("AR1", "Roulette", None)
    assert (state["shift"], state["round"], state["basis"]) == ({"id": roulette.shift}, None, None)
    assert (state["next"]["expects"], state["next"]["actions"]) == ("buy-ins", [])


def test_all_dealing_is_refused_with_or_without_a_shift(house):
    books = counted_table(house)
    reader = house.add_device("AR1", kind=DeviceKind.READER)
    attempts = [
        ("shoes", {}),
        ("rounds", {"bets": [{"seat": 1, "amount": "100"}]}),
        ("cards", {"card": "8h"}),
        ("cards", {"card": "cut"}),
        ("cards", {"card": "8h", "at": {"round": "AR1-3", "step": 1}}),
        ("actions", {"action": "stand"}),
        ("undo", {}),
        ("corrections", {"correction": "delete", "position": 1}),
        ("rulings", {"ruling": "burn", **house.approval()}),
        ("strays", {"fate": "deal"}),
    ]
    for _ in range(2):
        assert {books.table.refuse(*each) for each in attempts} == {"not-dealt-here"}
        assert reader.refuse("cards", {"card": "8h"}) == "not-dealt-here"
        if not books.table.state()["shift"]:
            books.begin(1000)
    assert books.table.state()["strays"] == []
    assert books.table.get("tables/AR1/rounds/").json() == {"rounds": []}


def test_a_supervisor_enters_buy_ins_there_with_no_dealer_but_not_at_a_dealt_table(house, table):
    books, body = counted_table(house, seats=9), {"amount": "50", "seat": 9}
    assert books.table.refuse("buy-ins", body, by=books.supervisor) == "no-shift"
    books.count("shift/open", 1000)
    assert books.table.refuse("buy-ins", body) == "no-dealer"
    books.table.accept("buy-ins", body, by=books.supervisor)
    assert table.refuse("buy-ins", body, by=books.supervisor, status=403) == "forbidden"
    assert table.refuse("buy-ins", body) == "no-such-seat"


def test_a_count_gives_the_estimated_win_so_far(roulette):
    roulette.slip("fill", 5000)
    roulette.slip("credit", 2000)
    roulette.buy_in(7500)
    tray = roulette.count("counts", 16_700)["tray"]
    assert (tray["estimated_win"], tray["variance"]) == ("1200.00", None)


def test_a_cold_start_reads_only_from_the_last_carry(roulette, monkeypatch):
    monkeypatch.setattr(snapshots, "CARRY_EVERY", 10)
    roulette.table.accept("seats", {"seat": 2, "guest": "Red hat"})
    for _ in range(25):
        roulette.buy_in(10)
    known = states.current("AR1")
    assert known.head.seq - known.carried <= 10
    assert states.at("AR1", known.head.seq) == known
    roulette.count("shift/close", 19_750)
    assert roulette.figures("buy_ins", "mismatches") == ["250.00", []]
    assert whole.verify(replay=True).faults == []


def test_a_table_changes_kind_between_shifts_and_keeps_its_tray(house, caplog):
    dealt = Books(house, house.add_table()).begin(10_000)
    dealt.house_wins(100)
    with pytest.raises(Refusal, match="Close shift 1 first"):
        change_kind("BJ1", "Blackjack")
    dealt.count("shift/close", 10_100)
    change_kind("BJ1", "Blackjack")
    counted = CountedBooks(house, dealt.table)
    counted.shift = counted.table.open_shift()
    assert counted.table.state()["round"] is None
    assert counted.table.refuse("shoes") == "not-dealt-here"
    counted.buy_in(300)
    counted.count("shift/close", 9900)
    counted.drop(300)
    change_kind("BJ1")
    dealt.table.open_shift()
    assert dealt.table.state()["next"]["expects"] == "shoe"
    dealt.table.accept("shoes")
    dealt.house_wins(50)
    dealt.table.close_shift()
    states._known.clear()
    assert dealt.table.state()["rules"] == "las-vegas"
    for _ in range(2):
        reports = [counted.report(shift) for shift in (1, 2, 3)]
        assert [(each["version"], each["hand_win"]) for each in reports] == [
            (1, "100.00"),
            (1, None),
            (1, "50.00"),
        ]
        assert (reports[1]["opener"], reports[1]["win"]) == ("10100.00", "100.00")
        assert whole.verify(replay=True).faults == []
        indexing.forget()
    sweep()
    shoes.follow(float("inf"))
    surveyed = [surveying.surveyed(shoe) for shoe in Shoe.objects.exclude(end_seq=None)]
    assert len([*filter(None, surveyed)]) == 2
    assert caplog.messages == []


def test_the_survey_follows_it_and_finds_nothing_to_look_at(roulette):
    roulette.count("shift/close", 20_000)
    sweep()
    assert shoes.follow(float("inf"))
    assert [surveying.survey(shoe) for shoe in Shoe.objects.all()] == [[]]


def test_an_admin_adds_one_by_choosing_its_game(house, office):
    path, limits = "/admin/tables/table/add/", {"min_bet": "5", "max_bet": "500"}
    assert "required" in errors(submit(office("admin"), path, code="AR1", **limits))
    added = submit(office("admin"), path, code="AR1", game="Roulette", seats="9", **limits)
    assert added.status_code == 302
    assert [*Game.objects.values_list("name", "rounds_an_hour")] == [("Roulette", 35)]
    assert states.current("AR1").setup.game == "Roulette"
    for role in ("admin", "manager", "supervisor", "auditor"):
        page = office(role).get("/admin/tables/table/AR1/change/")
        assert "Roulette" in page.text
        assert not soup(page).select(".field-burns, .field-cards_from, .field-pairs_min")
        assert "Roulette, counted" in office(role).get("/admin/tables/table/").text
    assert office("manager").get("/rules/table/AR1/").status_code == 404
    assert whole.verify().faults == []
    for event in Event.objects.filter(kind__in=("game", "table")):
        assert (
            office("auditor").get(f"/admin/audit/houseevent/{event.pk}/change/").status_code == 200
        )


def test_a_manager_changes_the_kind_on_the_form_but_not_in_a_shift(table, office):
    manager, path = office("manager"), "/admin/tables/table/BJ1/change/"
    assert "Close shift 1 first" in errors(submit(manager, path, game="Blackjack"))
    assert not Game.objects.exists()
    table.close_shift()
    assert submit(manager, path, game="Blackjack").status_code == 302
    assert Table.objects.get().rules is None
    assert "required" in errors(submit(manager, path, game=""))
    rules = option(manager.get(path), "rules", "las-vegas v1")
    assert submit(manager, path, game="", rules=rules).status_code == 302
    assert table.state()["rules"] == "las-vegas"
    assert "Rules: las-vegas v1 → -" in manager.get("/reports/exceptions/").text


def test_a_lone_croupiers_closer_is_reviewed_since_no_record_bears_it_out(house):
    books, alone = counted_table(house, lone=True), {"reason": "Working alone"}
    books.table.accept("dealer/sign-in", house.credentials("dealer"))
    books.count("shift/open", 1000)
    books.table.accept("shift/close", {"chips": {"100": 12}, **alone})
    [item] = house.callers["auditor"].get("shifts/1/reviews/").json()["items"]
    assert (item["why"], item["worth"]) == ("lone", "1200.00")


def test_a_game_is_not_added_twice_under_another_spelling(roulette, office):
    values = {"edge": "3", "rounds_an_hour": "40"}
    again = submit(office("manager"), "/admin/tables/game/add/", name=" roulette", **values)
    assert "already exists" in errors(again)
    other = submit(office("manager"), "/admin/tables/game/add/", name="Sic bo", **values)
    assert other.status_code == 302
    assert option(office("admin").get("/admin/tables/table/add/"), "game", "Sic bo") == "Sic bo"
