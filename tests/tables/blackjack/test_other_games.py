"""Bonuses, free stakes, short decks and a house's own side bets: one round for each rule."""

import json

import pytest

from tables.blackjack import corrections, what_if
from tables.blackjack.cards import parse_card
from tables.blackjack.histories import judge, play
from tables.blackjack.notation import parse_step
from tables.blackjack.presets import preset
from tables.blackjack.prompts import next_of
from tables.blackjack.worth import worth
from tables.errors import Malformed, Refusal
from tables.records.envelope import digest_of
from tests.house import EVERY_BET

FREE, SPANISH = {"preset": "free-stakes"}, {"preset": "spanish-deck"}
CHARLIE = {"bonuses": [{"name": "five-cards", "cards_from": 5, "pays": 1}]}
DUTCH = {"bonuses": [{"name": "sevens", "ranks": "7 7 7", "plays_on": True, "pays": 1}]}
PAIR = {"bonuses": [{"name": "pair", "of_a_kind": 2, "suits": "same", "plays_on": True, "pays": 2}]}
FLUSH = {"bonuses": [{"name": "flush", "cards_from": 3, "suits": "same", "pays": "5:2"}]}
QUEENS = {"name": "queens", "ranks": "Q Q", "suits": "h", "pays": 100}
OWN = {
    "own_side_bets": {
        "queens": {"cards": "seat", "lines": [QUEENS | {"dealer_blackjack": True}]},
        "busts": {
            "cards": "dealer",
            "lines": [
                {"name": "bust", "bust": True, "pays": 1},
                {"name": "void", "bust": True, "suits": "same", "pays": 20},
            ],
        },
    }
}
NO_HOLE = {"hole_card": "none", "peek": []}


def history(rules, bets, entries):
    placed = dict(each.split(":") for each in bets.split())
    return {"rules": {"preset": "classic-peek"} | rules, "bets": placed, "play": entries}


@pytest.mark.parametrize(
    ("rules", "bets", "entries", "net"),
    [
        ({}, "12:10", "K 6 9 ?? stand K 2 bets=11:20 bet:11=10 as-paid=11:5 undo", 10),
        (SPANISH, "1:10", "!T K 6 9 ?? stand !T K 2", 10),
        ({"double_cards": 3}, "1:10", "2 6 3 ?? 6 double K K 2", 20),
        ({"double_cards": 3}, "1:10", "2 6 3 ?? 2 2 !double K stand K 2", 10),
        ({"double_cards": 3, "double_ace_as_one": True}, "1:10", "2 6 3 ?? A double 4 K A", -20),
        ({"must_hit_to": 11}, "1:10", "5 6 6 ?? !stand A stand K K", 10),
        ({"must_hit_to": 16, "hit_split_aces": False}, "1:10", "A 6 A ?? split 2 3 K K", 20),
        (
            {"must_hit_to": 11, "double_on": []},
            "1:10",
            "4 6 4 ?? split 2 K !stand K stand stand K K",
            20,
        ),
        ({"surrender": "late", "surrender_against": ["T"]}, "1:10", "K Q 6 4 surrender", -5),
        (
            {"surrender": "late", "surrender_against": ["T"]},
            "1:10",
            "K 9 6 9 !surrender stand",
            -10,
        ),
        (SPANISH, "1:10", "5 9 6 ?? double 2 !hit !4 !double surrender", -10),
        (SPANISH, "1:10", "5 9 6 ?? double 9 stand K", 20),
        (SPANISH | EVERY_BET, "1:10 1/behind-1:20 1/tip:1", "5 9 6 ?? double 2 surrender", -31),
        (SPANISH, "1:10", "A K Q ??", 15),
        (SPANISH, "1:10", "A A Q ?? insure:1 close-insurance K", 25),
        (SPANISH, "1:10", "2 K 3 ?? no-blackjack 4 5 7", 15),
        (SPANISH, "1:10", "6s 9 7s ?? 8s", 30),
        (SPANISH, "1:10", "6s 9 7s ?? double 8s", 20),
        (SPANISH, "1:10", "6 9 7 ?? 8 suit:1=6h suit:1=7c !suit:1=8c", 15),
        (SPANISH, "1:10", "7 9 7 ?? split 6 8 K stand K suit:1=7h suit:1=6h suit:1=8h", 10),
        (FREE, "1:10", "K 6 9 ?? stand 6 K", 0),
        (FREE, "1:10", "5 9 6 ?? !double=10 double 9 K", 20),
        (FREE, "1:10", "5 9 6 ?? double 2 K", -10),
        (FREE, "1:10", "A 9 9 ?? double 2 K", -20),
        (FREE, "1:10", "8 9 8 ?? split K stand 4 double 2 K", -20),
        (FREE, "1:10", "8 9 8 ?? split 4 K 3 double K K", 10),
        (
            FREE | EVERY_BET,
            "1:10 1/behind-1:20 1/tip:1",
            "5 9 6 ?? double !decline:1/behind-1 9 K",
            61,
        ),
        (CHARLIE | NO_HOLE, "1:10", "2 A 2 insure:1 close-insurance 2 2 2 K", 20),
        (CHARLIE, "1:10", "2 9 2 ?? 2 K K", -10),
        (DUTCH, "1:10", "7 9 7 ?? double 7 2 K", 10),
        (DUTCH | {"triple_seven_wins": True}, "1:10", "7 9 7 ?? 7", 20),
        (PAIR, "1:10", "8 9 8 ?? split K K stand stand K suit:1=8h suit:1=8h", 0),
        (FLUSH, "1:10", "2 9 3 ?? 4 !K !stand suit:1=2h suit:1=3h suit:1=4h", 25),
        (FLUSH, "1:10", "2 9 3 ?? 4 suit:1=2h suit:1=3s K stand K", 0),
        (OWN, "1:10 1/busts:5", "K 6h 6 ?? K Kh 9h", 90),
        (OWN, "1:10 1/busts:5", "K 6 6 ?? K Kh 9h !K suit=6d", -5),
        (OWN, "1:10 2:10 1/busts:5", "K K 6 6 6 ?? K void-seat:1 K", -10),
        (OWN | NO_HOLE, "1:10 1/queens:1", "Qh K Qh K A", 90),
        (OWN | NO_HOLE, "1:10 1/queens:1", "Q K Q K suit:1=Qs", -11),
    ],
)
def test_a_round_pays_as_its_rules_say(rules, bets, entries, net):
    verdict = judge(json.dumps(history(rules, bets, entries)))
    assert verdict.error is None
    assert sum(verdict.nets.values()) == 100 * net


def test_a_free_stake_that_loses_costs_nothing_and_is_not_wagered():
    paid, free = play(history(FREE, "1:10", "8 9 8 ?? split K stand K stand K")).payouts()
    assert (paid.stake, paid.free, paid.net) == (1000, 0, -1000)
    assert (free.stake, free.free, free.net, free.outcome) == (0, 1000, 0, "lose")


def test_a_line_that_is_named_like_one_of_the_engines_reasons_is_still_only_a_line():
    side, _ = play(history(OWN, "1:10 1/busts:5", "K 6h 6 ?? K Kh 9h")).payouts()
    assert (side.line, side.outcome, side.by_the_rules) == ("void", "win", True)


def test_a_suit_goes_to_the_hand_that_asks_for_it():
    round = play(history(SPANISH, "1:10", "7 9 7 ?? split K stand 6 8 K suit:1=7h suit:1=6s"))
    assert [str(hand.cards[0]) for hand in round.felt.hands] == ["7", "7h"]
    undone = corrections.after(round, parse_step("delete@11", 2)).round
    assert str(next_of(undone).prompt) == "Which suit is the 7 on seat 1, hand 2?"


def test_a_correction_never_stands_a_hand_that_has_to_hit():
    round = play(history({"must_hit_to": 11}, "1:10", "5 6 6 ?? K K 2"))
    corrected = corrections.after(round, parse_step("replace@1=2", 2))
    assert corrected.round.nets() == {1: 0}  # 18 stands, and ties
    corrected = corrections.after(corrected.round, parse_step("replace@5=2", 2))
    assert "stand" not in [getattr(entry, "name", "") for entry in corrected.round.entries]
    assert corrected.dropped


def test_a_void_keeps_a_bonus_that_was_paid_only_if_payouts_stand():
    for ruling, net in (("void", 0), ("void-seat:1", 0), ("void-payouts-stand", 1000)):
        assert play(history(DUTCH, "1:10", f"7 9 7 ?? 7 {ruling}")).nets() == {1: net}


def test_a_correction_that_makes_a_bonus_is_worth_it():
    before = play(history(SPANISH, "1:100", "6s 9 7s ?? 8h"))
    after = corrections.after(before, parse_step("replace@5=8s", 2)).round
    assert worth([before], after) == {1: 15_000}


def test_a_what_if_knows_suits_that_came_late_and_refuses_a_card_that_the_decks_lack():
    played = play(history(SPANISH, "1:10", "6 9 7 ?? 8 suit:1=6s suit:1=7s suit:1=8s"))

    def supposing(card):
        return what_if.outcome(played, what_if.Suppose({5: parse_card(card)}, {}, {})).round.nets()

    assert supposing("8h") == {1: 1500}
    for card, code in (("8", "never-seen"), ("T", "card-removed")):
        with pytest.raises(Refusal) as refused:
            supposing(card)
        assert refused.value.code == code


def test_a_rule_set_that_uses_no_newer_rule_has_the_digest_that_the_last_release_gave_it():
    assert (
        digest_of(preset("swedish-casino").as_data())
        == "c3cb045c197b9e7c6e03c530b4aa3bd4b61246c1f4c2048ec6bd42c3f854d2e2"
    )


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"blackjack_always_wins": True, "even_money": True}, "Even money cannot"),
        ({"rescue": True, "free_splits": ["A"]}, "A rescue cannot"),
        (CHARLIE | {"dealer_blackjack_takes": "original"}, "need dealer_blackjack_takes"),
        ({"free_splits": ["K"]}, "the values A, 2 to 9 and T"),
        ({"removed_ranks": list("23456789T")}, "up to 8"),
        ({"double_cards": 1}, "from 2 to 20"),
        ({"bonuses": [QUEENS, QUEENS | {"dealer_blackjack": True}]}, "Line 2 of bonuses: It can"),
        ({"bonuses": [QUEENS | {"pays": 0}]}, "Line 1 of bonuses: pays must be odds"),
        ({"bonuses": [{"name": "x"}]}, "needs a name and what it pays"),
        ({"own_side_bets": {"pairs": {"cards": "seat", "lines": [QUEENS]}}}, "already has a spot"),
        ({"own_side_bets": {"Big": {"cards": "seat", "lines": [QUEENS]}}}, "lower-case"),
        ({"own_side_bets": {"a": {"cards": "shoe", "lines": [QUEENS]}}}, "The cards of 'a'"),
        ({"own_side_bets": {"a": {"cards": "seat", "lines": []}}}, "its cards and lines"),
    ],
)
def test_a_wrong_rule_is_refused_with_its_cause(rules, cause):
    with pytest.raises(Malformed, match=cause):
        preset("classic-peek", overrides=rules)
