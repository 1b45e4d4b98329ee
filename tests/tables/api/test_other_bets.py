import json

import pytest

from tables.blackjack.histories import judge
from tests.forms import soup
from tests.house import EVERY_BET
from tests.pit import nets, placing


@pytest.fixture
def table(house):
    return house.ready_table(overrides=EVERY_BET, max_bet=100_00, pairs_max=10_00, tip_max=5_00)


def test_every_bet_goes_from_the_felt_to_the_auditor(table, office):
    bets = {1: 100, "1/behind-1": 50, "1/tip": 1, "1/pairs": 10}
    state = table.deal("8 6 8 ??", bets)
    assert (state["next"]["suit"], state["next"]["expects"]) == (
        {"seat": 1, "rank": "8", "hand": 1, "place": 0},
        "decision",
    )
    state = table.play("suit:1=8h suit:1=8d split")
    assert [(o["action"], o["spot"]) for o in state["next"]["offers"]] == [("decline", "behind-1")]
    state = table.play("decline:1/behind-1 T stand 9 stand T A")
    assert nets(state) == {1: "271.00"}
    page = soup(office("auditor").get(f"/admin/audit/round/{state['round']['id']}/change/"))
    assert "pays 12:1, because 8♥ 8♦ make a pair of one colour: +120.00" in page.text
    assert "Seat 1 (Behind 1) does not follow" in page.text
    assert judge(page.select_one("#history").text)[1:] == ({1: 271_00}, None)
    assert json.loads(page.select_one("#history").text)["bets"]["1/tip"] == "1.00"


def test_a_suit_given_last_leaves_every_payout_still_to_make(table):
    state = table.deal("9 7 9 ?? stand T suit:1=9s suit:1=9s", {1: 100, "1/pairs": 10})
    lines = state["round"]["seats"][0]["payouts"]
    assert [(line["net"], line["early"]) for line in lines] == [
        ("250.00", False),
        ("100.00", False),
    ]


def test_each_kind_of_bet_has_its_own_limits(table):
    for bets in ({"1/pairs": 11}, {"1/tip": 6}, {"1/behind-1": 1}, {"1/poker": 101}):
        assert table.refuse("rounds", placing({1: 100} | bets)) == "outside-limits"
    assert "(Pairs)" in table.send("rounds", placing({1: 5, "1/pairs": 11})).json()["detail"]
    table.bet({1: 100, "1/behind-1": 100, "1/tip": "0.50"})


def test_the_maximum_may_be_for_the_whole_seat(house):
    table = house.ready_table(overrides=EVERY_BET, max_bet=100_00, max_is_for_seat=True)
    assert table.refuse("rounds", placing({1: 60, "1/behind-1": 45})) == "outside-limits"
    table.bet({1: 60, "1/behind-1": 40, "1/tip": 5})


def test_a_table_that_offers_no_other_bet_refuses_one(house):
    table = house.ready_table()
    assert table.state()["other_spots"] == []
    assert table.refuse("rounds", placing({1: 100, "1/tip": 5})) == "not-offered"


def test_a_correction_says_what_each_bettor_is_owed(house, table):
    table.deal("T 9 8 ?? stand T", {1: 100, "1/behind-1": 50})
    correction = {"correction": "replace", "position": 6, "entry": "8", **house.approval()}
    change = table.accept("corrections", correction)["round"]["change"]
    assert [(each["spot"], each["net"]) for each in change] == [
        ("behind-1", "100.00"),
        ("main", "200.00"),
    ]
