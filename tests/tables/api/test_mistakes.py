import json

import pytest

from audit.shifts import reconciling
from audit.shifts.tasks import reconcile
from tables.floor import states
from tables.models import Event, Note
from tests.pit import nets

UNDO = ("undo", {})


def replace(position, entry):
    return "corrections", {"correction": "replace", "position": position, "entry": entry}


def insert(position, entry):
    return "corrections", {"correction": "insert", "position": position, "entry": entry}


def ruling(name, **parts):
    return "rulings", {"ruling": name, **parts}


def last_event():
    return json.loads(bytes(Event.objects.filter(stream="BJ1").latest("seq").body))


@pytest.mark.parametrize(
    ("play", "correction"),
    [
        ("Th 9d 8s ?? 2c", UNDO),
        ("Th 9d 8s ?? 2c", replace(1, "9h")),
        ("", ("corrections", {"correction": "bet", "seat": 1, "amount": "25"})),
        ("Th Ad 8s ?? insure:1", UNDO),
        ("", UNDO),
    ],
)
def test_a_dealer_alone_corrects_an_open_round(table, play, correction):
    table.deal(play)
    table.accept(*correction)
    assert "approver" not in last_event()


@pytest.mark.parametrize(
    ("play", "correction", "why"),
    [
        ("Th 9d 8s ?? stand 8c", UNDO, "The round is over"),
        ("Th Ad 8s 5c close-insurance", UNDO, "has been seen"),
        ("Th Ad 8s ?? close-insurance no-blackjack", insert(5, "insure:1"), "has been seen"),
        ("Th 9d 8s 5c stand", UNDO, "has been seen"),
        ("6h 9d 5s ?? 9c stand 5c", insert(5, "double"), "has been seen"),
        ("Th 9d", insert(2, "missed"), "A ruling"),
        ("Th 9d", ruling("void"), "A ruling"),
    ],
)
def test_some_corrections_need_a_supervisor_and_a_reason(house, table, play, correction, why):
    table.deal(play)
    route, body = correction
    refused = table.send(route, body).json()
    assert (refused["code"], why in refused["detail"]) == ("approval-needed", True)
    assert table.refuse(route, body | {"approval": house.credentials("supervisor")}, status=400)
    table.accept(route, body | house.approval("Seen on the felt"))
    event = last_event()
    assert (event["by"], event["approver"]) == (
        house.staff["dealer"].pk,
        house.staff["supervisor"].pk,
    )
    assert Note.objects.get(pk=event["reason"]).text == "Seen on the felt"
    assert "Seen" not in json.dumps(event)


def test_undoing_step_by_step_does_not_forget_that_the_hole_card_was_seen(table):
    table.deal("Th 9d 8s ?? stand 5c")
    table.accept(*UNDO)
    assert table.refuse(*UNDO) == "approval-needed"


def test_a_dealer_cannot_undo_a_dealt_round_out_of_existence(table):
    table.deal("Th")
    table.accept(*UNDO)
    assert table.refuse(*UNDO) == "approval-needed"


def test_a_house_may_ask_for_approval_of_every_correction(house):
    table = house.ready_table(approve_corrections=True)
    table.deal("Th")
    assert table.refuse(*UNDO) == "approval-needed"


def test_nobody_approves_their_own_act(house, table):
    house.hire("both", "dealer", "supervisor")
    table.accept("dealer/sign-in", house.credentials("both"))
    table.deal("Th")
    route, body = ruling("void", reason="Mine")
    assert table.refuse(route, body | {"approval": house.credentials("both")}) == "own-act"
    assert table.refuse(route, body, by=house.callers["both"]) == "own-act"
    assert table.accept(route, body, by=table.supervisor)["round"]["status"] == "void"


def test_a_repeat_needs_no_pin_and_the_trail_holds_nothing_to_test_one_against(house, table):
    table.deal("Th")
    route, body = ruling("void", reason="Spill")
    assert table.send(route, body | house.approval("Spill"), key="k").status_code == 201
    assert table.send(route, body, key="k").status_code == 201


@pytest.mark.parametrize(
    ("steps", "named"),
    [
        ([UNDO, "Kc"], [("100.00", "-200.00")]),
        ([UNDO, "8c"], []),
        ([replace(6, "2c"), "Kc"], [("100.00", "-200.00")]),
        ([replace(6, "Kc"), replace(1, "Td")], [("100.00", "-200.00")]),
        ([replace(6, "Kc"), replace(6, "9c")], [("-100.00", "100.00"), ("100.00", "-100.00")]),
        ([replace(6, "Kc"), ruling("mispay", seat=1, amount="200")], []),
    ],
    ids=["retap", "same-again", "reopened", "second-fix", "two-results", "mispay"],
)
def test_each_result_that_was_shown_counts_until_the_next_deal(house, table, steps, named):
    table.deal("Th 9d 8s ?? stand 8c")
    for step in steps:
        if isinstance(step, str):
            table.play(step)
        else:
            table.accept(step[0], step[1] | house.approval())
    change = table.state()["round"]["change"]
    assert [(d["before"], d["net"]) for c in change for d in (c, *c["earlier"])] == named


def test_a_correction_says_what_to_take_back_and_the_report_follows(house, table):
    table.deal("Th 9d 8s ?? stand 8c")
    route, body = replace(6, "Kc")
    [change] = table.accept(route, body | house.approval())["round"]["change"]
    assert change == {
        "seat": 1,
        "spot": "main",
        "before": "100.00",
        "net": "-200.00",
        "chips": [{"value": "100.00", "count": 2}],
        "earlier": [],
    }
    assert [line["net"] for line in last_event()["taken_back"]] == ["100.00"]
    reconcile(shift := table.close_shift())
    figures = reconciling.latest(shift).figures
    assert (figures["hand_win"], figures["mismatches"]) == ("100.00", [])


def test_once_the_next_round_begins_or_the_shift_closes_nothing_is_corrected(house, table):
    table.deal("Ah 6d Ks ??")
    table.bet({1: 10})
    route, body = replace(1, "5h")
    assert table.refuse(route, body | house.approval()) == "no-such-entry"
    table.play("Ah 6d Ks ??")
    table.close_shift()
    assert table.refuse(route, body | house.approval()) == "no-shift"


def test_a_corrected_card_goes_back_into_the_count(house):
    table = house.ready_table(overrides={"decks": 1})
    table.deal("Ah !Ah")
    table.accept(*replace(1, "5h"))
    table.play("Ah !5h")


def test_a_forgotten_new_shoe_is_the_dealers_to_declare(house):
    table = house.ready_table(overrides={"decks": 1})
    table.deal("Ah 6d Ks ??")
    table.deal("5h !Ah")
    table.accept(*ruling("shoe-changed"))
    table.play("!5h Ah")


@pytest.mark.parametrize(
    ("play", "call", "after", "net"),
    [
        ("Ah", ruling("burn", card="5c"), "6d Ks ??", "150.00"),
        ("Ah", ruling("hold", card="6d"), "!5d 6d Ks ??", "150.00"),
        ("Ah", ruling("missed"), "Ks ?? 6d", "150.00"),
        ("Ah", ruling("void-seat", seat=1), "", "0.00"),
        ("Ah", ruling("reshuffle"), "6d Ks ??", "150.00"),
        ("Ah", ruling("accept-card", card="6d"), "Ks ??", "150.00"),
        ("Ah", ruling("accept-bet", seat=1, amount="6000"), "6d Ks ??", "9000.00"),
        ("Ah", ruling("as-paid", nets=[{"seat": 1, "net": "-40"}]), "", "-40.00"),
        ("Ah 6d Ks ??", ruling("void"), "", "0.00"),
        ("Ah 6d Ks ??", ruling("void-payouts-stand"), "", "150.00"),
        ("Ah 6d Ks ??", ruling("mispay", seat=1, amount="100"), "", "100.00"),
        ("Ah 6d Ks ??", ruling("mispay-put-right", seat=1, amount="100"), "", "150.00"),
    ],
)
def test_every_ruling_works_through_the_api_and_reconciles(house, table, play, call, after, net):
    table.deal(play)
    table.accept(call[0], call[1] | house.approval())
    assert nets(table.play(after)) == {1: net}
    reconcile(shift := table.close_shift())
    assert reconciling.latest(shift).figures["mismatches"] == []


def test_a_ruling_with_the_wrong_parts_is_malformed(house, table):
    table.deal("Ah")
    for route, body in [
        ruling("void", seat=1),
        ruling("void-seat"),
        ruling("hold", card="??"),
        ruling("accept-bet", seat=1, amount="-5"),
        replace(1, "undo"),
    ]:
        assert table.refuse(route, body | house.approval(), status=400) == "malformed"


def test_a_bet_outside_the_limits_can_be_accepted(house, table):
    bets = {"bets": [{"seat": 1, "amount": "1"}]}
    assert table.refuse("rounds", bets) == "outside-limits"
    table.accept("rounds", bets | house.approval())
    assert last_event()["entry"]["outside_limits"] is True


def test_a_call_approves_only_what_was_asked_and_lapses_when_play_moves_on(table):
    table.deal("Th 9d")
    route, void = ruling("void")
    call = table.accept(route, void | {"approval": {"ask": True}})["call"]["id"]
    granted = {"approval": {"call": call}}
    assert table.refuse(route, void | granted) == "approval-needed"
    answer = {"call": call, "approved": True, "reason": "Yes"}
    assert table.refuse("answers", answer) == "own-act"
    table.accept("answers", answer, by=table.supervisor)
    assert table.refuse(route, {"ruling": "void-payouts-stand"} | granted) == "approval-needed"
    table.play("8s")
    assert table.refuse(route, void | granted) == "approval-needed"


def test_suspending_stops_play_and_resuming_leaves_a_gap_and_a_fresh_count(house):
    table = house.ready_table(overrides={"decks": 1})
    table.deal("Ah 6d Ks ??")
    assert table.refuse("recording/suspend") == "approval-needed"
    table.accept("recording/suspend", house.approval())
    assert table.refuse("rounds", {"bets": [{"seat": 1, "amount": "5"}]}) == "no-recording"
    table.accept("recording/resume", house.approval())
    assert last_event()["kind"] == "gap"
    assert nets(table.deal("Ah 6d Ks ??")) == {1: "150.00"}


def test_a_gap_voids_only_the_round_that_it_names(house, table):
    round = table.deal("Th")["round"]["id"]
    gap = {"began": "2027-01-01T10:00Z", "ended": "2027-01-01T11:00Z", **house.approval()}
    assert table.accept("gaps", gap | {"abandons": "BJ1-1"})["round"]["status"] == "open"
    assert table.accept("gaps", gap | {"abandons": round})["round"]["status"] == "void"
    assert table.refuse("gaps", gap | {"shift": 99}) == "no-such-shift"
    assert states.at("BJ1", table.state()["seq"]) == states.current("BJ1")


def test_a_supervisor_changes_the_shift_on_the_tablet(house, table):
    assert table.refuse("shift/close", {"supervisor": house.credentials("dealer")}, status=403)
    closed = table.send("shift/close", {"supervisor": house.credentials("supervisor")})
    assert (closed.json()["shift"], closed.headers["Pitbook-Shift"]) == (None, "1")
    assert last_event()["by"] == house.staff["supervisor"].pk
