import json
from decimal import Decimal

import pytest

from tables.blackjack.presets import preset
from tables.floor import states
from tables.floor.house import saving
from tables.models import Event, Table
from tests.pit import nets
from tests.tables.blackjack.test_histories import WORKED


def test_every_worked_round_pays_the_same_through_the_api(house):
    tables = {}
    for history in map(json.loads, WORKED):
        name = json.dumps(history["rules"])
        if name not in tables:
            rules = history["rules"]
            overrides = dict(rules) if isinstance(rules, dict) else {"preset": rules}
            code = f"T{len(tables)}"
            tables[name] = house.ready_table(code, overrides.pop("preset"), overrides, min_bet=1)
        tables[name].accept("shoes")
        state = tables[name].deal(history["play"], history["bets"])
        assert state["round"]["status"] == "settled", history["id"]
        paid = {str(seat): Decimal(net) for seat, net in nets(state).items()}
        assert paid == {seat: Decimal(net) for seat, net in history["net"].items()}, history["id"]


def test_the_state_says_whose_decision_it_is_and_what_is_legal(table):
    state = table.deal("8h 6d 3c ??")
    assert state["round"]["dealer"] == {"cards": ["6d", "??"], "total": 6, "soft": False}
    assert state["round"]["seats"][0]["hands"][0]["total"] == 11
    assert state["round"]["seats"][0]["net"] is None
    assert state["next"]["expects"] == "decision"
    assert state["next"]["actions"] == ["hit", "stand", "double", "surrender"]
    assert state["next"]["prompt"] == "Seat 1 has 11"


def test_a_wager_is_paid_as_soon_as_it_is_decided(table):
    state = table.deal("Ah 9c 6d Ks 7c ??", {1: 100, 2: 10})
    [line] = state["round"]["seats"][0]["payouts"]
    assert (line["stake"], line["outcome"], line["net"]) == ("100.00", "win", "150.00")
    assert nets(state) == {1: None, 2: None}


def test_the_trail_keeps_the_exact_amount_beside_the_paid_one(table):
    table.deal("Ah 6d Ks ??", {1: "5.50"})
    [line] = json.loads(bytes(Event.objects.filter(stream="BJ1").latest("seq").body))["paid"]
    assert (line["exact"], line["net"]) == ("8.25", "8.00")


def test_a_refusal_says_what_is_legal_and_is_recorded(table):
    before = table.deal("8h 6d 3c ??")
    answer = table.send("actions", {"action": "split"})
    assert answer.status_code == 409
    assert answer.headers["Content-Type"] == "application/problem+json"
    assert answer.json()["code"] == "cannot-split"
    assert answer.json()["next"] == before["next"]
    assert table.state()["round"] == before["round"]
    assert Event.objects.get(stream="BJ1", seq=before["seq"] + 1).kind == "refusal"


@pytest.mark.parametrize(
    ("seat", "amount", "code"),
    [
        (1, "4.50", "outside-limits"),
        (1, "5000.50", "outside-limits"),
        (1, "5.25", "not-in-chips"),
        (6, "10", "no-such-seat"),
    ],
)
def test_a_bet_must_fit_the_table(house, seat, amount, code):
    table = house.ready_table(seats=5)
    assert table.refuse("rounds", {"bets": [{"seat": seat, "amount": amount}]}) == code


def test_the_shoe_counts_across_rounds_until_it_is_changed(house):
    table = house.ready_table(overrides={"decks": 1})
    table.deal("Ah 6d Ks ??")
    table.deal("!Ah As 7d Qs ??")
    table.accept("shoes")
    assert nets(table.deal("Ah 6d Ks ??")) == {1: "150.00"}


def test_a_table_asks_for_a_shift_a_dealer_and_a_shoe_in_turn(house):
    table, bets = house.add_table(), {"bets": [{"seat": 1, "amount": "10"}]}
    assert table.refuse("rounds", bets) == "no-shift"
    table.open_shift()
    assert table.refuse("rounds", bets) == "no-dealer"
    table.accept("dealer/sign-in", house.credentials("dealer"))
    assert table.refuse("rounds", bets) == "no-shoe"
    table.accept("shoes")
    assert table.refuse("cards", {"card": "8h"}) == "no-round"


def test_nothing_cuts_across_an_open_round(table):
    table.deal("8h")
    assert table.refuse("shift/close", by=table.supervisor) == "round-open"
    assert table.refuse("shoes") == "round-open"
    assert table.refuse("rounds", {"bets": [{"seat": 1, "amount": "10"}]}) == "round-open"


def test_a_decision_for_the_wrong_seat_is_refused(table):
    table.deal("8h 9h 6d 3c 9c ??", {1: 10, 2: 10})
    assert table.refuse("actions", {"action": "stand", "seat": 2}) == "wrong-seat"
    assert table.accept("actions", {"action": "stand", "seat": 1})["next"]["seat"] == 2


def test_new_rules_wait_for_the_next_shoe(table):
    saving.publish_rules("las-vegas", preset("las-vegas", 2, {"blackjack_pays": "6:5"}), None)
    assert Table.objects.get().rules.version == 2
    assert nets(table.deal("Ah 6d Ks ??")) == {1: "150.00"}
    table.accept("shoes")
    assert nets(table.deal("Ah 6d Ks ??")) == {1: "120.00"}


def test_a_process_that_starts_cold_finds_the_same_state(table):
    table.deal("Ah 6d Ks ??")
    table.accept("shoes")
    table.deal("Ah 6d Ks ??")
    warm = table.deal("8h 6d 8c ?? split 3c")
    assert states.at("BJ1", warm["seq"]) == states.current("BJ1")


def test_an_unchanged_table_answers_304(table):
    tag = table.get("tables/BJ1/").headers["ETag"]
    assert table.get("tables/BJ1/", headers={"If-None-Match": tag}).status_code == 304
    table.bet({1: 10})
    assert table.get("tables/BJ1/", headers={"If-None-Match": tag}).status_code == 200
