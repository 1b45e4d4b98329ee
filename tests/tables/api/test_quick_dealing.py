"""Previews, correcting after the next Deal, and the settings that save a dealer's taps."""

from datetime import timedelta
from itertools import product

import pytest
from django.utils import timezone

from audit.integrity.verifying import whole
from audit.models import Round
from audit.shifts import reconciling
from audit.shifts.tasks import sweep
from tables.floor import snapshots, states
from tables.floor.setup import _fewest
from tables.models import Event
from tests.pit import nets, placing
from tests.tables.api.test_readers import entries

THREE = {1: 10, 2: 25, 3: 5}
LOST = "T 9 8 ?? stand T"
IT_WAS_A_KING = {"correction": "replace", "position": 3, "entry": "K"}


def waiting(house, table):
    shift = table.state()["shift"]["id"]
    return [
        i["why"] for i in house.callers["auditor"].get(f"shifts/{shift}/reviews/").json()["items"]
    ]


def test_a_preview_shows_both_readings_and_records_nothing(house):
    table = house.ready_table(rules="classic-peek")
    table.deal("J 5 9 7 6 6 4 ?? 5 9 stand 5 stand Q", THREE)
    events, fix = Event.objects.count(), {"correction": "replace", "position": 9, "entry": "4"}
    readings = table.send("corrections/preview", fix).json()["readings"]
    assert Event.objects.count() == events
    assert readings[0]["correction"] == "replace"
    assert nets(readings[0]) == nets(table.accept("corrections", fix | house.approval()))

    table.deal("T T 7 6 6 ?? 5 2 stand", {1: 10, 2: 10})
    fix = {"correction": "replace", "position": 7, "entry": "2"}
    readings = table.send("corrections/preview", fix).json()["readings"]
    assert [each["correction"] for each in readings] == ["replace", "redeal"]
    cards = [[len(seat["hands"][0]["cards"]) for seat in r["round"]["seats"]] for r in readings]
    assert cards == [[3, 3], [4, 2]]


@pytest.mark.parametrize("up", "9TA")
def test_no_preview_depends_on_a_readers_hole_card(house, up):
    def answers(code, hole):
        table = house.ready_table(code, "classic-peek", cards_from="reader")
        reader = house.add_device(code, kind="reader")
        table.bet({1: 10})
        for card in ("Th", "7d", "6s", hole):
            reader.accept("cards", {"card": card})
        fixes = [{"correction": "delete", "position": n} for n in range(1, 5)]
        fixes += [
            {"correction": name, "position": n, "entry": entry}
            for name, n, entry in product(("replace", "insert"), range(1, 6), (up, "stand", "Ah"))
        ]
        return [table.send("corrections/preview", f).text.replace(code, "") for f in fixes]

    assert answers("BJ1", "Ac") == answers("BJ2", "Kc") == answers("BJ3", "5c")


@pytest.mark.parametrize("cold", [False, True])
@pytest.mark.parametrize("carried", [False, True])
def test_the_last_round_is_corrected_until_the_next_has_a_card(
    house, table, monkeypatch, cold, carried
):
    if carried:
        monkeypatch.setattr(snapshots, "CARRY_EVERY", 1)
    last = table.deal(LOST)["round"]["id"]
    new = table.bet({1: 25})["round"]["id"]
    if cold:
        states._known.clear()
    fix = IT_WAS_A_KING | house.approval()
    assert table.refuse("corrections", fix) == "no-such-entry"  # it means the new round, as ever
    state = table.accept("corrections", fix | {"round": last})
    assert (state["round"]["id"], state["previous_round"]["id"]) == (new, last)
    assert nets({"round": state["previous_round"]}) == {1: "100.00"}
    if cold:
        states._known.clear()
    table.play("T")
    assert table.refuse("corrections", fix | {"round": last}) == "too-late"
    table.play("9 8 ?? stand T")
    shift = table.close_shift()
    sweep()
    figures = reconciling.latest(shift).figures
    assert (figures["rounds"], figures["hand_win"], figures["mismatches"]) == (2, "-75.00", [])
    assert Round.objects.count() == 2
    assert whole.verify(replay=True).faults == []


def test_a_last_round_that_opens_again_takes_the_new_bets_back(house, table):
    last = table.deal(LOST)["round"]["id"]
    table.bet({1: 25})
    state = table.accept("undo", {"round": last, **house.approval()})
    assert (state["round"]["id"], state["round"]["status"]) == (last, "open")
    states._known.clear()
    assert nets(table.play("8")) == {1: "100.00"}
    table.deal(LOST)
    shift = table.close_shift()
    sweep()
    assert reconciling.latest(shift).figures["hand_win"] == "0.00"
    assert whole.verify(replay=True).faults == []


def test_a_quick_undo_is_once_a_round_and_goes_up_for_review(house):
    table = house.ready_table(quick_undo=True)
    table.deal(LOST)
    assert table.accept("undo")["round"]["status"] == "open"
    table.play("9")
    assert table.refuse("undo") == "approval-needed"
    table.deal(LOST)
    table.accept("undo")
    assert waiting(house, table) == ["quick-undo"] * 2


@pytest.mark.parametrize(("seconds", "status"), [(10, 201), (11, 409), (-1, 409)])
def test_a_quick_undo_that_waited_in_a_tablet_is_timed_by_that_tablet(house, seconds, status):
    table, then = house.ready_table(quick_undo=True), timezone.now() - timedelta(hours=1)
    table.deal("T 9 8 ?? stand")
    table.accept("cards", {"card": "T", "device_time": then.isoformat()})
    later = then + timedelta(seconds=seconds)
    assert table.send("undo", {"device_time": later.isoformat()}).status_code == status


@pytest.mark.parametrize("options", [{}, {"quick_undo": True, "approve_corrections": True}])
def test_there_is_no_quick_undo_unless_the_table_allows_it(house, options):
    table = house.ready_table(**options)
    assert table.deal(LOST)["equipment"]["quick_undo"] is False
    assert table.refuse("undo") == "approval-needed"


def test_an_implied_stand_is_recorded_and_a_hit_can_still_be_asked_for(house):
    table = house.ready_table(implied_stands=True)
    # Hard 20 and hard 17 are passed by, soft 17 draws to hard 17, and the last seat hits its 18.
    state = table.deal("T T A T 9 K 7 6 8 ?? T", {1: 10, 2: 10, 3: 10, 4: 10})
    assert [len(seat["hands"][0]["cards"]) for seat in state["round"]["seats"]] == [2, 2, 3, 2]
    state = table.play("stand hit 3 T")
    assert nets(state) == {1: "10.00", 2: "-10.00", 3: "-10.00", 4: "10.00"}
    assert [e.get("implied", False) for e in entries("action")] == [True, True, False, False]
    assert whole.verify(replay=True).faults == []


@pytest.mark.parametrize(
    ("pin", "review"), [({}, []), ({"pin": "0000"}, ["no-pin"]), ({"pin": None}, ["no-pin"])]
)
def test_a_relief_who_signed_in_offline_keeps_their_rounds(house, table, pin, review):
    relief = house.hire("relief", "dealer")
    body = {k: v for k, v in (house.credentials("relief") | pin).items() if v is not None}
    if pin:
        assert table.send("dealer/sign-in", body).status_code in (400, 403)
    assert table.accept("dealer/sign-in", body | {"offline": True})["dealer"]["id"] == relief.pk
    table.accept("rounds", placing({1: 10}))
    assert waiting(house, table) == review


@pytest.mark.parametrize("chips", [(10000, 2500, 500, 250, 100), (2500, 2000, 500), (400, 300)])
def test_a_payout_takes_the_fewest_chips_that_exist(chips):
    fewest = {0: 0}
    for amount in range(50, 15_000, 50):
        if ways := [fewest[amount - chip] for chip in chips if amount - chip in fewest]:
            fewest[amount] = min(ways) + 1
        left, counts = _fewest(chips, amount)
        assert amount - left == max(fewest) == sum(map(int.__mul__, chips, counts))
        assert sum(counts) == fewest[amount - left]
