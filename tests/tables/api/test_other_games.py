"""Twelve seats, free stakes, bonuses and a house's own side bets, as a table deals them."""

import pytest

from audit.integrity.verifying import whole
from tables.floor.house import caps
from tables.models import Table
from tests.house import EVERY_BET
from tests.pit import nets, placing
from tests.tables.blackjack.test_other_games import DUTCH, FLUSH, OWN

LONG_SHOT = {
    "own_side_bets": {
        "long-shot": {"cards": "seat", "lines": [{"name": "A-A", "ranks": "A A", "pays": 1000}]},
        "thirteen": {"cards": "seat", "lines": [{"name": "13", "hard_total": [13], "pays": 7}]},
    }
}


def seat(state, number=1):
    return next(each for each in state["round"]["seats"] if each["seat"] == number)


def limits(table):
    return {each["spot"]: each["max_bet"] for each in table.state()["other_spots"]}


def read(reader, cards):
    return [reader.send("cards", {"card": card}).json() for card in cards.split()][-1]


def test_every_spot_of_twelve_seats_is_dealt_corrected_and_replayed(house):
    table = house.ready_table(overrides=EVERY_BET | OWN, seats=12)
    spots = ["", *(f"/{spot}" for spot in limits(table))]
    table.bet({f"{number}{spot}": 5 for number in range(1, 13) for spot in spots})
    table.accept("rulings", {"ruling": "void", **house.approval()})
    table.deal("K A 9 ?? insure:12 close-insurance no-blackjack stand 5", {12: 10, "12/busts": 5})
    assert nets(table.play("K 9 suit=Ah suit=5s")) == {12: "10.00"}
    fix = {"correction": "bet", "seat": 12, "spot": "Busts", "amount": "20", **house.approval()}
    assert nets(table.accept("corrections", fix)) == {12: "25.00"}
    assert whole.verify(replay=True).faults == []


def test_a_spot_that_the_rules_lack_is_refused_and_so_is_one_that_is_no_name(house):
    table = house.ready_table(overrides=OWN)
    assert table.refuse("rounds", placing({1: 10, "1/kings": 5})) == "not-offered"
    assert table.refuse("rounds", placing({1: 10, "1/<b>": 5}), status=400) == "malformed"
    assert table.refuse("rounds", placing({8: 10})) == "no-such-seat"


def test_an_own_side_bet_with_no_maximum_wins_ten_times_the_tables_at_most(house):
    table = house.ready_table(overrides=LONG_SHOT, max_bet=250_00)
    assert limits(table) == {"long-shot": "2.00", "thirteen": "250.00"}
    refused = table.send("rounds", placing({1: 10, "1/long-shot": 3})).json()
    assert "bets 3.00 (long-shot), but the limits are 0.50 to 2.00" in refused["detail"]
    table = house.ready_table("BJ2", overrides=LONG_SHOT, max_bet=250_00, side_bet_min=5_00)
    assert limits(table) == {"long-shot": "5.00", "thirteen": "250.00"}
    table = house.ready_table("BJ3", overrides=LONG_SHOT, side_bet_max=25_00)
    assert limits(table) == {"long-shot": "25.00", "thirteen": "25.00"}


@pytest.mark.parametrize(
    ("name", "own", "how", "win"),
    [
        ("las-vegas", LONG_SHOT, "long-shot", 1000),
        ("spanish-deck", {}, "21 in 7 cards", 300),
        ("classic-peek", FLUSH, "flush", 500),
        ("classic-peek", DUTCH, "sevens", 300),
    ],
)
def test_the_cap_on_a_win_knows_of_bonuses_and_own_side_bets(house, name, own, how, win):
    house.add_table("BJ1", name, own, max_bet=100_00)
    table = Table.objects.get()
    assert dict(caps.largest_wins(table, caps.rules_of(table)))[how] == 100 * win


def test_the_state_marks_free_decisions_and_free_stakes(house):
    table = house.ready_table("BJ1", "free-stakes", EVERY_BET)
    step = table.deal("5 9 5 ??", {1: 10, "1/behind-1": 20})["next"]
    assert (step["free"], step["offers"]) == (["double", "split"], [])
    state = table.play("split 7")
    assert (state["next"]["free"], state["next"]["offers"][0]["amount"]) == ([], "10.00")
    paid, free = seat(state)["hands"]
    assert ("free" in paid, free["stake"], free["free"]) == (False, "0.00", "10.00")
    assert free["other_stakes"] == [{"spot": "behind-1", "amount": "0.00", "free": "20.00"}]
    line = seat(table.play("stand K stand K"))["payouts"][2]
    assert (line["outcome"], line["net"], line["free"]) == ("lose", "0.00", "10.00")


def test_a_short_deck_offers_no_ten_and_a_doubled_hand_may_be_rescued(house):
    table = house.ready_table("BJ1", "spanish-deck", burns=True)
    state = table.state()
    assert "T" not in state["next"]["ranks"]
    assert state["equipment"]["removed_ranks"] == ["T"]
    assert state["equipment"]["suited_spots"] == ["main"]
    table.play("??")
    assert not table.deal("5 9 6 ??", {1: 10})["next"]["rescue"]
    assert table.play("double !T 2")["next"]["rescue"]
    [line] = seat(table.play("surrender"))["payouts"]
    assert (line["reason"], line["chips"]) == ("rescue", [{"value": "5.00", "count": 2}])


def test_no_stand_is_implied_for_a_hand_that_has_to_hit(house):
    table = house.ready_table(overrides={"must_hit_to": 17}, implied_stands=True)
    assert seat(table.deal("K 9 7 ?? 2"))["hands"][0]["total"] == 19


def test_a_readers_card_waits_for_a_suit_that_decides_whether_the_hand_ends(house):
    table = house.ready_table("BJ1", "classic-peek", FLUSH, cards_from="reader")
    reader = house.add_device("BJ1", kind="reader")
    table.bet({1: 10, 2: 10})
    state = read(reader, "2h Ks 9c 3h 5s 8d 4")
    assert state["next"]["suit"] == {"seat": 1, "rank": "4", "hand": 1, "place": 2}
    assert read(reader, "2c")["strays"][0]["cause"] == "suit-needed"
    table.accept("strays", {"fate": "keep"})
    table.play("suit:1=4h")
    state = table.accept("strays", {"fate": "deal"})
    assert seat(state)["payouts"][0]["line"] == "flush"
    assert seat(state, 2)["hands"][0]["cards"] == ["Ks", "5s", "2c"]


def test_a_round_that_only_waits_for_a_suit_does_not_show_a_readers_hole_card(house):
    table = house.ready_table("BJ1", "spanish-deck", cards_from="reader")
    table.bet({1: 10})
    read(house.add_device("BJ1", kind="reader"), "6s 9c 7s Qd")

    def preview(position, entry):
        fix = {"correction": "insert", "position": position, "entry": entry}
        return table.send("corrections/preview", fix).json()["readings"][0]["round"]

    assert preview(5, "8")["dealer"]["cards"] == ["9c", "??"]
    assert table.play("8")["round"]["dealer"] == {"cards": ["9c", "??"], "total": 9, "soft": False}
    assert preview(6, "suit:1=8s") is None
    assert table.play("suit:1=8s")["round"]["dealer"]["cards"] == ["9c", "Qd"]


def test_asking_for_such_a_suit_again_once_the_hole_card_is_seen_needs_a_supervisor(house):
    table = house.ready_table("BJ1", "classic-peek", FLUSH)
    table.deal("K 2h 9 K 3h ?? stand 4 suit:2=4h 5", {1: 10, 2: 10})
    fix = {"correction": "delete", "position": 9}
    assert table.refuse("corrections", fix) == "approval-needed"
