"""Splitting a result into its parts."""

from math import sqrt

import pytest

from audit.protection.survey import side_counts
from audit.protection.survey.game import game_for
from audit.protection.survey.rounds import SurveyedRound
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who
from benchmarks.habits import Player
from tables.blackjack import histories
from tables.blackjack.cards import parse_card
from tables.blackjack.presets import preset
from tables.odds.calculator import Calculator
from tests.audit.protection.survey.floors import one_round, shoes, surveyed, table_with

EVERY_BET = {"preset": "las-vegas", "bettors_per_seat": 3, "tip_bets": True, "side_bets": ["pairs"]}


def parts(*rounds, patron="P1"):
    return surveyed(rounds).patrons[patron]


def test_standing_on_16_against_a_ten_costs_what_surrender_would_have_saved():
    own = parts(one_round("T T 6 ?? no-blackjack stand 9"))
    explained = {"edge": -53, "timing": 0, "play": -410, "corrections": 0}
    explained |= {"side": 0, "adjustments": 0}
    assert own.explained() == explained | {"luck": -10000 + 53 + 410}
    assert own.luck_z() == pytest.approx(-9537 / 10000 / sqrt(1.3))


def test_insurance_costs_its_own_edge_for_each_bettor_who_takes_it():
    bets, named = {"1": "100", "1/behind-1": "40"}, {"1": "P1", "1/behind-1": "P2"}
    play = "9 A 9 ?? insure:1/behind-1 close-insurance no-blackjack stand 7"
    survey = surveyed([one_round(play, bets, rules=EVERY_BET, patrons=named)])
    assert survey.patrons["P1"].play == 0
    assert survey.patrons["P2"].play == pytest.approx(2000 * (3 * 96 / 309 - 1))


def test_side_bets_tips_and_mispays_stand_apart_and_a_void_round_is_not_wagered():
    bets = {"1": "100", "1/pairs": "10", "1/tip": "5"}
    own = parts(
        one_round("Th 9 Ks ?? stand T mispay:1=120", bets, rules=EVERY_BET, patrons={"1": "P1"}),
        one_round("T 9 K ?? void"),
    )
    assert (own.rounds, own.wagered, own.net) == (1, 10000, 12000)
    assert (own.side, own.adjustments) == (-500, 2500)


def test_two_seats_of_one_patron_share_the_dealers_hand():
    own = parts(one_round("T T 9 K K ?? stand stand T", {"1": "1", "2": "1"}))
    assert (own.rounds, own.variance) == (1, pytest.approx(100**2 * (2 * 1.3 + 2 * 0.5)))


def test_timing_is_near_what_the_calculator_gives_for_the_shoe_that_was_left():
    small = [one_round("2 3 4 ?? 5 6 stand 4 5 6", {"1": "1"}, patrons={})] * 3
    gone = [parse_card(rank) for rank in "23456456" * 3]
    exact = game_for(preset("las-vegas")).house_edge - Calculator(preset("las-vegas"), gone).edge()
    own = parts(*small, one_round("T 9 K ?? stand T"))
    assert own.timing == pytest.approx(10000 * exact, rel=0.1)
    assert parts(*small, one_round("T 9 K ?? stand T", shoe="2")).timing == 0


@pytest.mark.parametrize("seed", range(2))
def test_the_parts_add_up_to_what_the_engine_paid(seed):
    wild = Player("wild", 5, "hunches", "sloppy", favoured=0.1)
    dealt = shoes(table_with(wild, seed=seed, slips=0.3), 3)
    survey, nets = surveyed(dealt), [histories.play(each).nets() for each in dealt]
    assert sum(survey.patrons["wild"].explained().values()) == sum(each[2] for each in nets)
    assert sum(survey.tables["BJ1"].explained().values()) == sum(sum(n.values()) for n in nets)
    assert survey.dealers["D1"] == survey.tables["BJ1"]


@pytest.mark.parametrize(
    ("play", "least", "most"),
    [
        ("T 6 T ?? bet:1=200 stand T 9", 66, 72),  # another 100 on a 20 against a 6
        ("T 9 6 ?? T undo stand T", 49, 54),  # from bust to a 16 against a 9
        ("5 replace@1=A 9 K ??", 65, 75),  # an ace for a first card, with no up card yet
        ("T 9 8 ?? stand T void", 100, 100),
        ("T 9 8 ?? stand T mispay:1=0", 100, 100),
        ("T 9 8 ?? stand T mispay-put-right:1=0", 0, 0),
        ("T 9 K ?? replace@3=Q stand T", 0, 0),
        ("6 6 5 ?? double undo T T T", -1, 1),
        ("T 6 9 ?? stand T 5 replace@7=T", 200, 200),
    ],
)
def test_a_mend_is_valued_by_what_it_did_to_the_hands_expectation(play, least, most):
    assert least <= SurveyedRound.of(one_round(play), 2).gains[1] / 100 <= most


def test_a_name_is_one_name_however_its_accents_are_stored():
    names = "Benadu\u00e9", "Benadue\u0301"
    rounds = [one_round("T 9 K ?? stand T", table=name) for name in names]
    assert list(surveyed(rounds).tables) == [names[0]]


@pytest.mark.parametrize("mend", ["replace@7=5", "undo 5"])
def test_a_bust_that_becomes_21_is_a_correction_and_not_luck(mend):
    play, bets = f"T T 9 6 9 ?? K {mend} stand T", {"1": "100", "2": "10"}
    explained = parts(one_round(play, bets, patrons={"1": "P1"})).explained()
    assert 19_000 < explained["corrections"] < 20_000  # from a sure loss to a nearly sure win
    assert sum(explained.values()) == 10_000


def test_a_ruling_that_is_undone_is_no_correction():
    assert parts(one_round("T 9 K ?? void undo stand T")).explained()["corrections"] == 0


@pytest.mark.parametrize(
    ("rules", "play", "least", "most"),
    [
        ("free-stakes", "6 6 5 ?? double void", -100, -80),  # a free double on 11 against a 6
        (
            "free-stakes",
            "8 6 8 ?? split T stand void",
            -80,
            -60,
        ),  # an 18, and an 8 that cannot lose
        ("spanish-deck", "6 9 5 ?? double 2 void", 99, 100),  # a rescue would lose the bet
        ("spanish-deck", "A 9 replace@1=K A ??", -45, -25),  # a king for an ace, before the rest
    ],
)
def test_a_mend_is_valued_under_free_stakes_and_rescues(rules, play, least, most):
    assert least <= SurveyedRound.of(one_round(play, rules=rules), 2).gains[1] / 100 <= most


@pytest.mark.slow
def test_a_bonus_at_long_odds_widens_what_chance_allows():
    line = {"name": "sevens", "ranks": "7 7", "pays": 100}
    own = parts(one_round("T 9 K ?? stand T", rules={"preset": "las-vegas", "bonuses": [line]}))
    chance = 24 * 23 / (312 * 311) * 0.95  # a dealer's blackjack comes first
    assert own.variance == pytest.approx(10000**2 * (1.3 + chance * 100**2), rel=0.01)


@pytest.mark.slow
def test_a_bet_on_the_dealers_hand_has_a_count_and_one_on_pairs_has_none():
    bust = {"cards": "dealer", "lines": [{"name": "bust", "bust": True, "pays": "5:2"}]}
    rules = EVERY_BET | {"own_side_bets": {"bust": bust}}
    bets = {"1": "10", "1/bust": "5", "1/pairs": "5"}
    rounds = [one_round("Th 6 9s ?? stand 6 K", bets, rules=rules, patrons={"1": "P1"})] * 2
    shoe = SurveyedShoe([SurveyedRound.of(each, 2) for each in rounds])
    [placed] = side_counts.placed_by(Who("P1"), shoe)
    assert placed.spot == "bust"
    assert placed.kept.tags["A"] > 0 > placed.kept.tags["6"]  # a bust is likelier with aces gone
