"""The calculator against published figures, a brute force, and a simulation of its own play."""

import json
import os
import random
import re
import statistics
from collections import Counter
from itertools import product

import pytest

from tables.blackjack.cards import DECK, parse_card
from tables.blackjack.presets import PRESETS, preset
from tables.blackjack.rules import RULE_NAMES
from tables.errors import Malformed
from tables.odds import busts, simulation
from tables.odds.calculator import COUNTED, NEUTRAL, Calculator
from tests.served import ROOT
from tests.tables.odds.brute_force import BruteForce

KNOWN = ROOT.parent / "shared/odds/exact.jsonl"
ROUNDS = int(os.environ.get("PITBOOK_SIMULATED_ROUNDS", "10000"))

EIGHTS = "A A A 8 8 8 8 8 9 9 9 T T T T T T T T"
ACES = "A A A A A A 6 6 6 9 9 9 9 T T T T T T T"
SEVENS = "A A 7 7 7 7 7 7 7 9 9 9 T T T T T T T"
TENS = "A A A A A A 6 6 6 6 6 6 T T T T K K K"
FIVES = "A A 5 5 5 6 6 6 6 9 9 9 T T T T T T T T"
SMALL = "A 3 3 3 5 5 T T T T T T T T K K K K"
SUITED = "7s 7s 7h 7h 7c Ts Ts Th Th Ks Ks Kh Kh Qd Qd"
TWENTY_ONE = {"name": "21", "total": [21], "pays": "3:2", "doubled": False}
THREE_CARDS = {"name": "three", "cards_from": 3, "pays": 1, "split": False}
PAIR_PLAYS_ON = {"name": "sevens", "ranks": "7 7", "pays": 2, "plays_on": True}
NO_HOLE = {"hole_card": "none", "peek": []}
WHOLE_DECKS = {"removed_ranks": []}
BASE = {"decks": 2, "max_hands": 2, "dealer_hits_soft_17": False, "surrender": "none"}

# For each rule: a shoe in which it counts, the rules that it needs, and its changed value.
CASES = [
    ("peek", EIGHTS, {}, ["ace"]),
    ("dealer_hits_soft_17", ACES, {}, True),
    ("blackjack_pays", EIGHTS, {}, "6:5"),
    ("dealer_wins_ties", EIGHTS, {}, [17, 18, 19]),
    ("double_on", FIVES, {}, [10]),
    ("double_ace_as_one", ACES, {"double_on": [7, 8, 9, 10, 11]}, True),
    ("double_after_split", FIVES, {}, False),
    ("split_by", TENS, {"max_hands": 3}, "rank"),
    ("max_hands", EIGHTS, {}, 4),
    ("resplit_aces", ACES, {"max_hands": 3}, True),
    ("hit_split_aces", ACES, {}, True),
    ("split_21_pushes_blackjack", ACES, {"peek": [], "hole_card": "before-up"}, True),
    ("triple_seven_wins", SEVENS, NO_HOLE, True),
    ("surrender", EIGHTS, {}, "late"),
    ("surrender", EIGHTS, NO_HOLE, "late"),
    ("surrender", EIGHTS, NO_HOLE, "early"),
    ("dealer_blackjack_takes", EIGHTS, NO_HOLE | {"max_hands": 3}, "original"),
    ("dealer_blackjack_takes", SEVENS, NO_HOLE | {"max_hands": 3}, "busted-plus-one"),
    ("hit_soft_21", ACES, {"hit_split_aces": True}, True),
    ("double_split_ten_ace", "A A A 6 6 6 6 " + "T " * 8 + "K K K K", {}, True),
    ("second_card_after_insurance", EIGHTS, NO_HOLE | {"surrender": "late"}, True),
    ("double_cards", SMALL, {}, "any"),
    ("must_hit_to", SEVENS, {"max_hands": 1}, 16),
    ("surrender_against", EIGHTS, {"surrender": "late"}, ["9", "A"]),
    ("rescue", SMALL, NO_HOLE, True),
    ("dealer_22_pushes", SMALL, {}, True),
    ("blackjack_always_wins", EIGHTS, {"even_money": False}, True),
    ("free_doubles", SMALL, {}, [8, 10]),
    ("free_splits", EIGHTS, NO_HOLE | {"max_hands": 3}, ["8", "A"]),
    ("bonuses", SEVENS, NO_HOLE, [TWENTY_ONE, THREE_CARDS]),
    ("bonuses", "7 7 7 7 7 7 T T T T T T T T", {"max_hands": 3}, [PAIR_PLAYS_ON]),
]


def cards(text):
    return tuple(map(parse_card, text.split()))


def calculator_of(rules, shoe):
    full = Counter(card if shoe[0].suit else card._replace(suit="") for card in DECK * rules.decks)
    return Calculator(rules, (full - Counter(shoe)).elements())


def figures(solver, rules, shoe):
    """The edge, and the values of every two cards and a soft 21, whatever the dealer shows."""
    found, ranks = {"edge": solver.edge()}, sorted(set(shoe))
    hands = [*map(list, product(ranks, repeat=2)), sorted(cards("A A 9"))]
    for hand, up, second in product(hands, ranks, ranks):
        is_early = rules.second_card_after_insurance and up.rank == "A"
        showing = (up, second) if is_early else (up,)
        pairs = [hand, *[showing] * is_early]
        has_blackjack = any({card.points for card in two} == {1, 10} for two in pairs)
        if (
            hand == sorted(hand)
            and not has_blackjack
            and Counter([*hand, *showing]) <= Counter(shoe)
        ):
            values = solver.values(tuple(hand), showing)
            found |= {(*map(str, (*hand, "v", *showing)), name): values[name] for name in values}
    return found


def assert_agree(rules, shoe):
    ours, theirs = (
        figures(s, rules, shoe) for s in (calculator_of(rules, shoe), BruteForce(rules, shoe))
    )
    assert ours == pytest.approx(theirs, abs=1e-9)
    return ours


def test_the_calculator_knows_every_rule_and_each_that_counts_is_tried():
    assert sorted([*COUNTED, *NEUTRAL]) == sorted(RULE_NAMES)
    assert {case[0] for case in CASES} == set(COUNTED) - {"decks", "removed_ranks"}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "shoe", "needed", "value"), CASES)
def test_a_rule_changes_the_figures_just_as_it_changes_the_game(name, shoe, needed, value):
    before, after = (preset("las-vegas", 2, BASE | needed | own) for own in ({}, {name: value}))
    found = assert_agree(after, cards(shoe))
    assert found != pytest.approx(figures(calculator_of(before, cards(shoe)), before, cards(shoe)))


@pytest.mark.slow
def test_bonuses_on_suits_and_on_the_ranks_of_tens_agree_with_the_brute_force():
    lines = [
        {"name": "twenty", "total": [20], "of_a_kind": 2, "pays": 2},
        {"name": "sevens", "ranks": "7 7", "suits": "same", "pays": 5},
        {"name": "colour", "suits": "colour", "total": [17, 21], "pays": 1, "plays_on": True},
    ]
    rules = preset("las-vegas", 2, BASE | NO_HOLE | {"max_hands": 1, "bonuses": lines})
    ours, theirs = calculator_of(rules, cards(SUITED)), BruteForce(rules, cards(SUITED))
    assert ours.edge() == pytest.approx(theirs.edge(), abs=1e-9)


@pytest.mark.slow
def test_the_one_estimate_hardly_moves_with_ten_times_the_work(monkeypatch):
    rules = preset("swedish-casino", 2, {"dealer_blackjack_takes": "busted-plus-one", "decks": 1})

    def splits():
        calculator = Calculator(rules)
        return [calculator.values(cards(f"{n} {n}"), cards("A"))["split"] for n in "2378"]

    usual = splits()
    monkeypatch.setattr(busts, "FOLLOWED", 10 * busts.FOLLOWED)
    assert usual == pytest.approx(splits(), abs=0.0001)


def test_one_small_shoe_agrees_with_the_brute_force():
    assert_agree(preset("swedish-casino", 2, {"max_hands": 2}), cards(EIGHTS))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("PITBOOK_RULE_SETS", "2"))))
def test_any_mixture_of_rules_agrees_with_the_brute_force(seed):
    chance, rules = random.Random(seed), None
    while rules is None:
        mixture = {
            k: v
            for name, _, needed, value in chance.sample(CASES, 6)
            for k, v in (needed | {name: value}).items()
        }
        mixture |= {"max_hands": 2, "split_deal": chance.choice(["at-once", "in-turn"])}
        try:
            rules = preset(chance.choice(list(PRESETS)), 2, mixture | WHOLE_DECKS)
        except Malformed:
            continue
    assert_agree(rules, cards(chance.choice([EIGHTS, ACES, SEVENS, TENS, FIVES])))


@pytest.mark.skipif(not KNOWN.exists(), reason="The published figures are not at hand.")
def test_it_gives_the_published_figures():
    for known in map(json.loads, KNOWN.read_text().splitlines()):
        rules = preset(known["rules"].pop("preset"), 2, known["rules"])
        calculator = Calculator(rules, cards(known.get("without", "")))
        assert calculator.edge() == pytest.approx(known["edge"], abs=1e-8)
        for hand in known.get("hands", ()):
            values = calculator.values(cards(hand["hand"]), cards(hand["up"]))
            assert {name: values[name] for name in hand["values"]} == pytest.approx(
                hand["values"], abs=1e-8
            )


@pytest.mark.parametrize(("name", "published"), [("free-stakes", 0.0104), ("spanish-deck", 0.004)])
def test_a_preset_is_within_a_twentieth_of_a_point_of_its_published_edge(name, published):
    assert Calculator(preset(name)).edge() == pytest.approx(published, abs=0.0005)


@pytest.mark.parametrize(
    ("rule", "simulated", "error"),
    [
        ({"dealer_wins_ties": [17]}, -0.018047, 0.000042),
        ({"bonuses": [{"name": "five", "cards_from": 5, "pays": 1}]}, 0.015223, 0.00004),
        ({"bonuses": [{"name": "six", "cards_from": 6, "pays": 1}]}, 0.00149, 0.000013),
    ],
)
def test_a_rule_is_worth_what_sixty_million_paired_rounds_gave(rule, simulated, error):
    """Published lists give these three as -1.87, 1.46 and 0.16 points.

    The simulation played the same deals with and without each rule, with play that suits it. A
    player who ignores the ties loses 1.91 points.
    """
    game = {"decks": 8, "hit_split_aces": False, "resplit_aces": False}
    before, after = (Calculator(preset("classic-peek", 2, game | own)) for own in ({}, rule))
    assert before.edge() - after.edge() == pytest.approx(simulated, abs=2 * error)


def test_a_removed_rank_is_as_if_its_cards_had_left():
    short, whole = (preset("las-vegas", 2, {"removed_ranks": r}) for r in (["5", "T"], []))
    assert Calculator(short).edge() == Calculator(whole, cards("5 T " * 24)).edge()


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_a_presets_edge_is_in_the_manual_and_is_what_its_own_play_loses(name):
    rules = preset(name)
    calculator, manual = Calculator(rules), (ROOT / "docs/rules.md").read_text()
    assert re.search(rf"\| `{name}` \| ([\d.]+%)", manual)[1] == f"{calculator.edge():.3%}"
    nets = [net for [net] in simulation.nets(rules, calculator, 1, ROUNDS)]
    error = statistics.stdev(nets) / ROUNDS**0.5
    assert -statistics.fmean(nets) == pytest.approx(calculator.edge(), abs=3.5 * error)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["swedish-pub", "hungarian"])
def test_eight_hands_in_a_shoe_full_of_pairs_win_what_the_calculator_says(name):
    more = {"max_hands": 8, "hit_soft_21": True, "double_split_ten_ace": True}
    rules = preset(name, 2, more | {"second_card_after_insurance": name == "swedish-pub"})
    calculator = calculator_of(rules, cards("A " * 24 + "6 " * 24 + "8 " * 24 + "3 T " * 8))
    nets = [net for [net] in simulation.nets(rules, calculator, 1, ROUNDS)]
    error = statistics.stdev(nets) / ROUNDS**0.5
    assert -statistics.fmean(nets) == pytest.approx(calculator.edge(), abs=3.5 * error)
