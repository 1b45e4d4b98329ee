import json

import pytest

from tables.floor import snapshots, states
from tables.floor.cards import codes
from tables.floor.hiding import fit_to_show
from tables.floor.house.saving import save_code_map
from tables.models import CodeMap, Event
from tables.trail import reader as trail
from tests.pit import nets, placing
from tests.tables.floor.test_hiding import everything_shown

MAP = {"1": "Ah", "2": "6d", "3": "Ks", "x9": "Qc", "900": "cut"}


@pytest.fixture
def pair(house):
    """A reader's table: its tablet, and its reader."""

    def made(unique_codes=False, **options):
        code_map = CodeMap(name="Shoe", codes=MAP, unique_codes=unique_codes)
        save_code_map(code_map, None)
        table = house.ready_table(cards_from="reader", code_map=code_map, **options)
        return table, house.add_device("BJ1", kind="reader")

    return made


def read(reader, words):
    return [reader.send("cards", {"code": code}).status_code for code in words.split()]


def entries(kind):
    events = Event.objects.filter(stream="BJ1", kind=kind).order_by("seq")
    return [json.loads(bytes(event.body))["entry"] for event in events]


def test_codes_become_cards_and_a_typed_card_is_marked(pair):
    table, reader = pair()
    table.bet({1: 100})
    assert read(reader, "001 2 003") == [201] * 3
    assert nets(table.play("??")) == {1: "150.00"}
    assert entries("card")[0] == {"play": "Ah", "read": True, "raw": "001"}
    assert entries("card")[3]["typed"] is True


@pytest.mark.parametrize(
    ("code", "card"),
    [("Tc", "Tc"), ("]C010H", "Th"), ("9", None), ("??", None), ("0101", None), ("Tc\ufffd", None)],
)
def test_with_no_code_map_a_code_has_to_be_a_cards_whole_name(house, code, card):
    table = house.ready_table(cards_from="reader")
    table.bet({1: 100})
    read(house.add_device("BJ1", kind="reader"), f"cut {code}")
    state = table.state()
    assert state["round"]["seats"][0]["hands"][0]["cards"] == [card] * bool(card)
    assert [stray["readable"] for stray in state["strays"]] == [False] * (not card)


@pytest.fixture
def two_seats(pair):
    """Seat 1 has 18 and seat 2 has 10, against a 7 and a jack."""
    table, reader = pair()
    table.accept("rounds", placing({1: 50, 2: 50}) | {"confirms_hits": True})
    reader.play("Tc 4d 7h 8c 6s Jd")
    return table, reader


def hands(state):
    return [" ".join(seat["hands"][0]["cards"]) for seat in state["round"]["seats"]]


def test_a_readers_hit_waits_for_a_decision_that_was_tapped_before_it(two_seats):
    table, reader = two_seats
    [stray] = reader.accept("cards", {"card": "9s"})["strays"]
    assert stray["follows"]
    assert table.refuse("actions", {"action": "stand"}) == "table-held"
    table.accept("actions", {"action": "stand", "ahead": True})
    assert hands(table.accept("strays", {"fate": "deal"})) == ["Tc 8c", "4d 6s 9s"]


def test_a_second_card_of_the_rank_just_read_is_typed_only_on_purpose(two_seats):
    table, reader = two_seats
    table.play("stand")
    reader.play("2s")
    table.accept("strays", {"fate": "deal"})
    assert table.refuse("cards", {"card": "2"}) == "read-already"
    assert hands(table.accept("cards", {"card": "2", "again": True}))[1] == "4d 6s 2s 2"


@pytest.mark.parametrize(("typed", "read"), [("", "2s"), ("9", "2s 9s"), ("2", "2s 2h")])
def test_a_card_that_a_correction_adds_is_owed_too(house, two_seats, typed, read):
    table, reader = two_seats
    table.play(f"stand {typed}")
    forgotten = {"correction": "insert", "position": 7, "entry": "2"}
    before = hands(table.accept("corrections", forgotten | house.approval()))
    for card in read.split():
        assert reader.refuse("cards", {"card": card}) == "card-held"
    state = table.accept("strays", {"fate": "typed"})
    assert (hands(state), state["strays"]) == (before, [])
    assert reader.accept("cards", {"card": "3s"})["strays"][0]["follows"]


def test_a_mistyped_card_that_was_put_right_is_known_when_the_reader_sends_it(two_seats):
    table, reader = two_seats
    table.play("stand 6")
    assert reader.refuse("cards", {"card": "9s"}) == "card-held"
    assert table.refuse("strays", {"fate": "typed"}) == "approval-needed"
    table.accept("corrections", {"correction": "replace", "position": 8, "entry": "9"})
    assert table.accept("strays", {"fate": "typed"})["strays"] == []


def test_a_card_that_was_read_before_a_tap_and_came_after_it_is_held(two_seats):
    table, reader = two_seats

    def send(card, after):
        header = {"Pitbook-Read-After": after}
        return reader.request("POST", "tables/BJ1/cards/", header, json={"card": card})

    before = reader.send("cards", {"card": "cut"}).headers["Pitbook-Time"]
    table.play("stand")
    assert {send("2s", bad).status_code for bad in ("soon", "2027-01-01T10:00")} == {400}
    held = send("2s", before)
    assert [(each["cause"], each["is_new"]) for each in held.json()["strays"]] == [("late", False)]
    table.accept("strays", {"fate": "deal"})
    assert send("3s", held.headers["Pitbook-Time"]).json()["strays"][0]["follows"]


def test_no_more_cards_are_cleared_as_typed_than_the_dealer_was_asked_about(two_seats):
    table, reader = two_seats
    table.play("stand 2 2")
    for card in ("2s", "2h"):
        assert reader.refuse("cards", {"card": card}) == "card-held"
    [left] = table.accept("strays", {"fate": "typed", "count": 1})["strays"]
    assert left["typed_already"]


@pytest.mark.parametrize("hole", ["5d", "Kd"])
def test_a_waiting_card_tells_nothing_of_its_rank_while_the_hole_card_is_due(pair, hole):
    table, reader = pair()
    table.bet({1: 100})
    reader.play("Th 9d")
    table.play("5")
    [stray] = reader.send("cards", {"card": hole}).json()["strays"]
    assert (stray["typed_already"], stray["is_new"], stray["follows"]) == (True, False, False)


def test_a_card_that_was_typed_in_an_earlier_shoe_is_still_owed(pair):
    table, reader = pair()
    table.deal("A 9 K ??")
    table.accept("shoes")
    seq = table.bet({1: 100})["seq"]
    assert states.at("BJ1", seq) == states.current("BJ1")
    assert reader.refuse("cards", {"card": "Ah"}) == "card-held"
    assert hands(table.accept("strays", {"fate": "typed"})) == [""]


def test_a_readers_token_posts_cards_and_nothing_else(pair):
    _, reader = pair()
    routes = ["shoes", "rounds", "actions", "undo", "rulings", "strays", "dealer/sign-out", "gaps"]
    assert {reader.send(route).status_code for route in routes} == {403}
    assert {reader.get(f"tables/BJ1/{path}").status_code for path in ("", "rounds/")} == {403}


def test_unwanted_cards_hold_the_table_and_are_dealt_in_order(pair):
    table, reader = pair()
    assert read(reader, "1 2 3") == [409] * 3
    assert table.state()["next"]["expects"] == "fate"
    assert table.refuse("rounds", {"bets": [{"seat": 1, "amount": "100"}]}) == "table-held"
    assert table.refuse("strays", {"fate": "deal"}) == "no-round"
    table.accept("strays", {"fate": "keep"})
    seq = table.bet({1: 100})["seq"]
    assert states.at("BJ1", seq) == states.current("BJ1")
    assert table.refuse("cards", {"card": "5h"}) == "table-held"
    for _ in range(3):
        table.accept("strays", {"fate": "deal"})
    assert nets(table.play("??")) == {1: "150.00"}


def test_an_unreadable_card_is_typed_and_a_misread_needs_a_supervisor(house, pair):
    table, reader = pair()
    table.bet({1: 100})
    read(reader, "smudge 1")
    assert table.refuse("strays", {"fate": "deal"}) == "unreadable"
    table.accept("strays", {"fate": "deal", "card": "9h"})
    assert table.refuse("strays", {"fate": "misread"}) == "approval-needed"
    state = table.accept("strays", {"fate": "misread", **house.approval()})
    assert (state["strays"], state["next"]["prompt"]) == ([], "Dealer's up card")


def test_a_repeated_stray_is_held_once(pair):
    table, reader = pair()
    answers = [reader.send("cards", {"code": "1"}, key="k").json()["code"] for _ in range(2)]
    assert (answers, len(table.state()["strays"])) == (["card-held"] * 2, 1)


def test_a_card_that_waited_long_is_not_taken_for_a_hit(pair):
    table, reader = pair()
    table.deal("5h 6d 5c ??")
    late = reader.request("POST", "tables/BJ1/cards/", {"Pitbook-Waited": "90"}, json={"code": "1"})
    assert late.json()["code"] == "card-held"


def read_late(reader, words):
    for card in words.split():
        reader.request("POST", "tables/BJ1/cards/", {"Pitbook-Waited": "20"}, json={"card": card})


def test_a_late_card_is_not_taken_for_the_hole_card_that_was_turned(pair):
    table, reader = pair()
    table.deal("T 7 9 ?? stand 6")
    read_late(reader, "Th 7d 9s 6c 6d")
    assert len(table.accept("strays", {"fate": "typed"})["strays"]) == 1
    assert table.accept("strays", {"fate": "deal"})["round"]["dealer"]["total"] == 19


def test_a_late_card_is_not_taken_for_an_unreadable_one_that_the_reader_has_sent(pair):
    table, reader = pair()
    table.bet({1: 100})
    reader.play("2h 7d 3s")
    read(reader, "smudge")
    table.accept("strays", {"fate": "deal", "card": "??"})
    table.play("5")
    read_late(reader, "5h 5d")
    assert len(table.accept("strays", {"fate": "typed"})["strays"]) == 1


def test_only_a_supervisor_changes_a_readers_card_or_brings_its_hole_card_up(pair):
    table, reader = pair()
    table.deal("Th")
    assert reader.refuse("cards", {"card": "Th"}) == "card-held"
    table.accept("strays", {"fate": "typed"})
    read(reader, "002 003 x9")
    assert table.refuse("undo") == "approval-needed"
    shifted = {"correction": "delete", "position": 1}
    assert table.refuse("corrections", shifted) == "approval-needed"
    table.accept("corrections", {"correction": "replace", "position": 1, "entry": "9h"})


def test_a_hole_cards_code_is_hidden_however_it_arrives(pair, office):
    table, reader = pair()
    table.deal("Th Ad 5c")
    read(reader, "X9 X9")
    table.accept("strays", {"fate": "burn", "approval": {"ask": True}})
    shown = everything_shown(table, office) + table.get("tables/BJ1/rounds/").text
    shown += office("supervisor").get("/pit/").text.split("csrf")[0]
    assert not any(secret in shown for secret in ("Qc", "Q♣", "X9"))


def test_the_cut_card_calls_for_a_shuffle(pair):
    table, reader = pair()
    table.bet({1: 100})
    read(reader, "1 900 2 3")
    assert table.play("??")["next"]["shuffle"] is True
    assert table.accept("shoes")["next"]["shuffle"] is False


def test_a_card_is_burned_at_a_new_shoe_and_a_new_dealer(house, pair):
    table, reader = pair(burns=True)
    assert table.refuse("rounds", {"bets": [{"seat": 1, "amount": "5"}]}) == "burn-needed"
    read(reader, "x9")
    table.deal("Ah 6d")
    house.hire("relief", "dealer")
    table.accept("dealer/sign-in", house.credentials("relief"))
    assert table.play("Ks ??")["next"]["expects"] == "burn"
    assert table.play("??")["next"]["expects"] == "bets"
    assert [entry["play"] for entry in entries("burn")] == ["burn=Qc", "burn"]


def test_a_continuous_shuffler_counts_each_round_afresh(house):
    table = house.ready_table(overrides={"decks": 1}, continuous=True)
    for _ in range(12):
        state = table.deal("Ah !Ah 6d Ks ??")
    assert state["next"]["shuffle"] is False


def test_a_scanners_prefix_may_be_in_the_code_or_in_the_map(house):
    code_map = CodeMap(name="Shoe", codes=MAP | {"]c0017": "2c"})
    save_code_map(code_map, None)
    house.ready_table(cards_from="reader", code_map=code_map)
    found = [
        codes.look_up("BJ1", code).card for code in ("]C0001", "]C0x9", "017", "]C0017", "]C0")
    ]
    assert found == ["Ah", "Qc", "2c", "2c", None]


def test_a_card_behind_an_unread_hole_card_never_becomes_the_hole_card(house):
    table = house.ready_table(rules="classic-peek", cards_from="reader")
    reader = house.add_device("BJ1", kind="reader")
    table.bet({1: 50})
    for card in ("Th", "Kd", "7s"):
        reader.accept("cards", {"card": card})
    reader.refuse("cards", {"code": "smudge"})
    table.accept("strays", {"fate": "deal", "card": "??"})
    table.play("no-blackjack stand")
    reader.refuse("cards", {"card": "8c"})
    assert table.refuse("strays", {"fate": "deal"}) == "hole-card-first"
    table.play("6h")
    assert nets(table.accept("strays", {"fate": "deal"})) == {1: "50.00"}


def test_cards_that_waited_in_the_bridge_are_not_dealt_to_the_next_round(house):
    table = house.ready_table(cards_from="reader")
    reader, cards = house.add_device("BJ1", kind="reader"), "Ah 9d Ks 8c"
    table.deal(cards)
    table.bet({1: 100})
    for card in cards.split():
        reader.request("POST", "tables/BJ1/cards/", {"Pitbook-Waited": "5"}, json={"card": card})
    state = table.state()
    assert (state["round"]["status"], state["round"]["step"]) == ("open", 0)
    assert [(s["cause"], s["typed_already"]) for s in state["strays"]] == [("late", True)] * 4
    assert table.accept("strays", {"fate": "typed"})["strays"] == []
    reader.request("POST", "tables/BJ1/cards/", {"Pitbook-Waited": "5"}, json={"card": "Ah"})
    assert table.refuse("strays", {"fate": "typed"}) == "approval-needed"  # it is not there twice


def dealt(table):
    round = table.state()["round"]
    return round["seats"][0]["hands"][0]["cards"] + round["dealer"]["cards"]


def test_a_tag_that_lies_on_the_reader_is_dealt_once(pair):
    table, reader = pair(unique_codes=True)
    table.bet({1: 100})
    assert read(reader, "001 001 01 002 002") == [201] * 5
    assert reader.send("cards", {"code": "002", "repeat": True}).status_code == 201
    assert (dealt(table), table.state()["strays"]) == (["Ah", "6d"], [])


def test_a_tag_comes_once_between_shuffles_even_after_a_cold_start(pair, monkeypatch):
    monkeypatch.setattr(snapshots, "CARRY_EVERY", 1)
    table, reader = pair(unique_codes=True)
    table.bet({1: 100})
    read(reader, "001 002 003 x9")
    table.bet({1: 100})
    states._known.clear()
    assert read(reader, "001") == [409]
    assert [stray["cause"] for stray in table.state()["strays"]] == ["card-exhausted"]
    shown = fit_to_show(link.record for link in trail.links("BJ1"))
    assert not any(r.entry.keys() & {"tags", "tag"} for r in shown if r.kind in ("carry", "stray"))
    table.accept("rulings", {"ruling": "shoe-changed"})
    table.accept("strays", {"fate": "deal"})
    assert read(reader, "002 003 x9") == [201] * 3
    table.accept("shoes")
    table.bet({1: 100})
    assert read(reader, "x9") == [201]
    assert dealt(table) == ["Qc"]


def test_a_tag_that_was_read_too_early_is_dealt_when_it_is_drawn(pair, house):
    table, reader = pair(unique_codes=True)
    assert read(reader, "001") == [409]
    table.accept("strays", {"fate": "misread"} | house.approval())
    table.bet({1: 100})
    assert (read(reader, "001"), dealt(table)) == ([201], ["Ah"])


def test_with_an_ordinary_map_only_a_marked_repeat_holds_the_table(pair):
    table, reader = pair()
    table.bet({1: 100})
    assert read(reader, "002 002") == [201, 201]
    assert reader.refuse("cards", {"code": "002", "repeat": True}) == "card-held"
    assert dealt(table) == ["6d", "6d"]
    assert [stray["cause"] for stray in table.state()["strays"]] == ["repeat"]
