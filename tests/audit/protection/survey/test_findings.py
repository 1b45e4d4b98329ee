"""What is found on planted floors, and what is not on honest ones."""

import os

import numpy as np
import pytest

from audit.protection.survey.floor import clues_in
from audit.protection.survey.rounds import SurveyedRound
from audit.protection.survey.shoe import SurveyedShoe
from benchmarks.habits import HONEST, HONEST_SIDING, Player
from benchmarks.planted import honest_floor, turn
from tests.audit.protection.survey.floors import found, one_round, shoes, surveyed, table_with

pytestmark = pytest.mark.slow
SEEDS = range(int(os.environ.get("PITBOOK_FLOORS", "1")))


def honest(*habits):
    return [Player(habit, 10, habit, "sloppy") for habit in habits]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("planted", "kind"),
    [
        ({"betting": "counts"}, "counting"),
        ({"betting": "joins good shoes"}, "counting"),
        ({"sees": 0.6}, "hole-card"),
    ],
)
def test_one_with_an_edge_is_found_and_nobody_beside_them(planted, kind, seed):
    table = table_with(Player("P", 10, **planted), *honest("doubles after a loss"), seed=seed)
    assert found(shoes(table, 22)) == {(kind, "P")}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("game", "planted", "pattern"),
    [
        ("las-vegas", {"siding": "knows the odds"}, "sides"),
        ("las-vegas", {"siding": "keeps a simple count"}, "sides"),
        ("las-vegas", {"betting": "counts aces and fives"}, "fives"),
        ("spanish-deck", {"betting": "counts"}, "bets"),
        ("free-stakes", {"sees": 0.6}, "choices"),
    ],
)
def test_other_counts_and_other_games_are_covered(game, planted, pattern, seed):
    others = [Player(habit, 10, siding=habit) for habit in ("when it is due", "late in the shoe")]
    table = table_with(Player("P", 10, **planted), *others, game=game, seed=seed, slips=0.1)
    findings = surveyed(shoes(table, 22)).findings()
    assert [(each.who.patron, each.pattern) for each in findings] == [("P", pattern)]
    assert findings[0].an_hour > 0


def test_a_houses_own_side_bet_gets_its_count_from_its_pay_table():
    line = {"name": "small", "hard_total": list(range(2, 13)), "pays": 1}
    own = {"preset": "las-vegas", "own_side_bets": {"low": {"cards": "seat", "lines": [line]}}}
    table = table_with(Player("P", 10, siding="knows the odds"), *honest("flat", "flat"))

    def renamed(history):
        bets = {k.replace("under-13", "low"): v for k, v in history["bets"].items()}
        return history | {"rules": own, "bets": {k: v for k, v in bets.items() if "over" not in k}}

    assert found(map(renamed, shoes(table, 60))) == {("counting", "P")}


def test_twelve_seats_and_decks_of_48_are_no_short_shoe_until_cards_go():
    table = table_with(*(Player(f"P{n}", 10) for n in range(11)), game="spanish-deck")
    assert not found(shoes(table, 8))
    table.without(18, 10)
    assert found(shoes(table, 8)) == {("short-shoe", "BJ1")}


def test_a_counter_is_followed_across_tables_and_found_on_a_seat_with_no_name():
    tables = [table_with(Player("P", 10, "counts"), name=f"BJ{n}", seed=n) for n in range(14)]
    assert found(each for table in tables for each in shoes(table, 1)) == {("counting", "P")}
    unnamed = (each | {"patrons": None} for each in shoes(tables[0], 14))
    assert found(unnamed) == {("counting", "BJ0", 2)}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("missing", [12, 48])
def test_a_short_shoe_is_found_and_makes_nobody_look_guilty(missing, seed):
    timid = Player("timid", 10, "one more for each loss", "never busts")
    timid.siding = "late in the shoe"
    table = table_with(*honest("more late in the shoe"), timid, seed=seed)
    table.without(missing, 10)
    assert found(shoes(table, 30)) == {("short-shoe", "BJ1")}


def test_added_cards_and_a_missing_suit_are_named():
    salted, spadeless = table_with(), table_with()
    salted.cards += [card for card in salted.cards if card.rank == "5"][:16]
    for card in [card for card in spadeless.cards if card.suit == "s"][:13]:
        spadeless.cards.remove(card)
    for table, pattern in (salted, "many-5"), (spadeless, "few-s"):
        [finding] = surveyed(shoes(table, 12)).findings()
        assert finding.pattern == pattern
        assert finding.an_hour < 0 if table is salted else finding.an_hour == 0


def test_evidence_belongs_to_one_set_of_cards_and_may_begin_late():
    table = table_with(*honest("flat"))
    good = shoes(table, 40)
    table.without(24, 10)
    short = shoes(table, 8)
    [late] = surveyed(good + short).findings()
    assert late.shoes <= 10
    assert late.an_hour < 0
    changed = [each | {"cards": "red"} for each in short]
    assert found(good + changed) == {("short-shoe", "BJ1", "red")}


def test_writing_t_for_every_picture_card_is_no_short_shoe():
    def careless(play):
        return " ".join("T" if word[0] in "JQK" else word for word in play.split())

    assert not found(each | {"play": careless(each["play"])} for each in shoes(table_with(), 10))


@pytest.mark.parametrize("others", [0, 3])
def test_a_dealer_who_mends_one_patrons_losses_is_found(others):
    table = table_with(*honest("flat", "hunches", "doubles after a win")[:others], slips=0.05)
    table.players[0].favoured = 0.25
    assert found(shoes(table, 20)) == {("mistakes", "BJ1 flat", "D1")}


@pytest.mark.parametrize("others", [0, 3])
def test_a_dealer_who_is_only_clumsy_is_not(others):
    table = table_with(*honest("flat", "hunches", "doubles after a win")[:others], slips=0.5)
    assert not found(shoes(table, 40))


def test_a_run_of_wins_is_a_finding_for_the_pair_if_it_came_with_one_dealer():
    def hands(dealer, *plays):
        return [one_round(p, dealer=dealer, shoe=dealer, uncounted="continuous") for p in plays]

    win, loss = "T 9 K ?? stand T", "T 9 8 ?? stand T"
    assert found(hands("D1", *[win] * 70)) == {("results", "P1")}
    level = hands("D2", *[win, loss] * 70)
    assert found(level + hands("D1", *[win] * 70)) == {("results", "P1", "D1")}
    assert found(hands("D1", *[loss] * 70)) == {("results", "D1")}


def test_a_few_huge_wins_are_not_too_good_for_chance():
    lucky = one_round("T 9 K ?? stand T", {"1": "5000"}, patrons={"1": "BJ1 flat"}, shoe="x")
    assert not found(shoes(table_with(), 10) + [lucky] * 6)


def test_the_same_shoes_again_are_no_more_evidence():
    dealt = shoes(table_with(Player("P", 10, "hunches", "sloppy")), 3)
    survey = surveyed(dealt * 30)
    assert (survey.findings(), survey.left_out) == ([], {"repeated": 29 * len(dealt)})


@pytest.mark.parametrize("seed", SEEDS)
def test_an_honest_floor_has_no_finding(seed):
    floor = honest_floor(seed)
    assert not found(history for _ in range(25) for history in turn(floor))


def test_no_test_gains_on_average_from_any_honest_habit():
    """That is what makes the odds hold, however often the evidence is looked at."""
    habits, factors = list(HONEST), {}
    for seed, own in enumerate((habits[1:5], habits[5:])):
        table = table_with(*honest(*own), seed=seed, slips=0.2)
        for player, siding in zip(table.players, list(HONEST_SIDING)[seed + 1 :], strict=False):
            player.siding = siding
        for _ in range(250):
            shoe = SurveyedShoe([SurveyedRound.of(each, 2) for each in table.shoe("D1")])
            for clue in clues_in(shoe):
                mean = np.exp(clue.logs + clue.test.log_stakes).sum()
                factors.setdefault((clue.test.kind, seed, clue.who), []).append(mean)
    assert len(factors) > 40
    for subject, own in factors.items():
        assert np.mean(own) < 1 + 3.5 * np.std(own) / np.sqrt(len(own)) + 1e-9, subject
