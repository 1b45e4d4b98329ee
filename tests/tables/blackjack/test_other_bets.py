import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tables.blackjack import what_if
from tables.blackjack.histories import judge, play
from tables.blackjack.round import Round
from tests.house import EVERY_BET
from tests.tables.blackjack.games import play_out, random_bets, rule_sets

BEHIND = "1:100 1/behind-1:50 1/behind-2:20"


def history(bets, played, **rules):
    bets = dict(bet.split(":") for bet in bets.split())
    return {"rules": {"preset": "las-vegas", **EVERY_BET, **rules}, "bets": bets, "play": played}


def paid(bets, played, **rules):
    """Each spot's net."""
    nets = {}
    for payout in play(history(bets, played, **rules)).payouts():
        nets[payout.spot] = nets.get(payout.spot, 0) + payout.net / 100
    return list(map(nets.get, (bet.split(":")[0][2:] or "main" for bet in bets.split())))


def test_a_declined_split_stays_on_the_first_hand():
    played = "8 6 8 ?? split decline:1/behind-1 T stand 9 stand T 2"
    assert paid(BEHIND, played) == [-100, 0, -20]


def test_a_declined_double_still_gets_the_one_card():
    assert paid(BEHIND, "6 6 5 ?? double decline:1/behind-2 9 T T") == [200, 100, 20]


def test_those_behind_double_in_full_when_the_first_doubles_for_less():
    assert paid(BEHIND, "6 6 5 ?? double=10 9 T T") == [110, 100, 40]


def test_only_a_bet_behind_declines_and_only_once_and_before_the_card():
    declining = "double !decline:1 decline:1/behind-1 !decline:1/behind-1 9 !decline:1/behind-2"
    assert paid(BEHIND, f"6 6 5 ?? !decline:1/behind-1 {declining} T T") == [200, 50, 40]


@pytest.mark.parametrize(("peek", "nets"), [("K", [100, 50, 0]), ("no-blackjack", [100, 50, 30])])
def test_each_bettor_chooses_insurance_alone(peek, nets):
    assert paid(BEHIND, f"A A K ?? even-money:1 insure:1/behind-1 close-insurance {peek}") == nets


def test_a_late_blackjack_takes_one_original_bet_from_each_bettor():
    played = "8 T 8 split decline:1/behind-1 5 K 3 double 9 A"
    rules = {"hole_card": "none", "peek": [], "dealer_blackjack_takes": "original"}
    assert paid(BEHIND, played, **rules) == [-100, -50, -20]


def test_a_tip_follows_the_first_hand_of_a_split_and_is_not_doubled():
    assert paid("1:100 1/tip:2", "8 7 8 ?? split 3 double 9 7 stand T") == [100, 2]


def test_a_tip_is_paid_like_a_blackjack_and_cannot_be_insured():
    played = "A A K ?? !insure:1/tip even-money:1 close-insurance no-blackjack"
    assert paid("1:100 1/tip:2", played) == [100, 3]


@pytest.mark.parametrize(
    ("spot", "cards", "net"),
    [
        ("pairs", "8h 9c 8h", 250),
        ("pairs", "8h 9c 8d", 120),
        ("pairs", "8h 9c 8s", 60),
        ("pairs", "K 9 Q", -10),
        ("poker", "7h 7h 7h", 1000),
        ("poker", "2h 4h 3h", 400),
        ("poker", "7h 7s 7h", 300),
        ("poker", "Ah 2s 3h", 100),
        ("poker", "Qh Ks Ah", 100),
        ("poker", "Kh 2s Ah", -10),
        ("poker", "2h 9h 2h", 50),
        ("over-13", "T 9 4", 10),
        ("over-13", "T 9 3", -10),
        ("under-13", "T 9 3", -10),
        ("under-13", "A 9 9", 10),
    ],
)
def test_a_side_bet_pays_its_best_line_whatever_becomes_of_the_hand(spot, cards, net):
    closed = f"{cards} ?? void-payouts-stand"
    assert paid(f"1:100 1/{spot}:10", closed)[1] == net


def test_a_side_bet_wins_while_the_hand_loses():
    assert paid("1:100 1/pairs:10", "8h 9c 8d ?? K") == [-100, 120]


def test_a_suit_is_asked_for_only_while_it_could_change_a_payout():
    assert paid("1:5 1/poker:5", "K 9 5 ?? suit=9h suit:1=Ks !suit:1=5s K") == [-5, -5]
    unfinished = judge(json.dumps(history("1:5 1/pairs:5", "8 9 8h ?? K")))
    assert "Which suit is the 8 on seat 1?" in unfinished.error
    assert paid("1:5 1/pairs:5", "8 9 8h ?? K suit:1=8h") == [-5, 125]


def test_a_forgotten_side_bet_is_put_in_and_every_card_stays():
    round = play(history("1:5", "8 9 8 ?? K bet:1/pairs=5 suit:1=8h suit:1=8c"))
    assert round.nets() == {1: 2500}


def test_a_void_seat_gets_every_stake_back():
    assert paid("1:5 1/tip:1 1/pairs:5", "8h 9 8h ?? void-seat:1") == [0, 0, 0]


@pytest.mark.parametrize(
    ("bets", "rules", "message"),
    [
        ("1/tip:5", {}, "needs a main bet"),
        ("1:5 1/behind-2:5", {"bettors_per_seat": 2}, "not offered"),
        ("1:5 1/pair:5", {}, "Did you mean 'pairs'?"),
        ("1:5", {"pairs_pays": {"same-color": 1}}, "did you mean 'same-colour'?"),
    ],
)
def test_a_wrong_bet_is_named(bets, rules, message):
    assert message in judge(json.dumps(history(bets, "", **rules))).error


@settings(max_examples=100)
@given(rule_sets(**EVERY_BET), st.randoms(use_true_random=True))
def test_supposing_nothing_gives_the_same_payouts(rules, random):
    round = play_out(random, Round.begin(rules, random_bets(random, rules)))
    assert what_if.outcome(round, what_if.Suppose({}, {}, {})).round.nets() == round.nets()
