"""How often each line of a game's bonuses pays, against rounds through the engine."""

from collections import Counter

import pytest

from tables.blackjack.presets import preset
from tables.odds import bonuses, simulation
from tables.odds.calculator import Calculator
from tests.tables.odds.test_calculator import ROUNDS


def line(name, **conditions):
    return {"name": name, "pays": 1, **conditions}


def test_a_line_on_the_first_two_cards_has_the_chance_of_those_cards():
    own = {"bonuses": [line("spades", ranks="K Q", suits="s")], "peek": [], "max_hands": 1}
    [chance] = bonuses.chances(preset("las-vegas", 2, own)).values()
    assert chance == pytest.approx(2 * 6 * 6 / (312 * 311))


@pytest.mark.parametrize(
    ("rules", "lines", "never"),
    [
        ({}, [line("five", cards_from=5), line("six", cards_from=6, pays=2)], ["six"]),
        ({}, [line("21", total=[21], pays=2), line("sevens", ranks="7 7 7")], ["sevens"]),
        ({"decks": 2}, [line("spades", ranks="7 7 7", suits="s")], ["spades"]),
        ({"decks": 3}, [line("spades", ranks="7 7 7", suits="s")], []),
        ({"removed_ranks": ["T"]}, [line("T", ranks="T 9"), line("J", ranks="J 9")], ["T"]),
        ({"max_hands": 1}, [line("ace-king", ranks="A K")], ["ace-king"]),
        ({}, [line("ace-king", ranks="A K")], []),
        ({}, [line("long", cards_from=4, doubled=True)], ["long"]),
        ({"double_cards": 3}, [line("long", cards_from=4, doubled=True)], []),
    ],
)
def test_a_line_that_no_play_reaches_is_named(rules, lines, never):
    game = preset("las-vegas", 2, rules | {"bonuses": lines})
    assert [each.name for each in bonuses.never_paid(game)] == never


@pytest.mark.slow
def test_each_line_pays_as_often_as_rounds_through_the_engine_show():
    lines = [
        line("21", total=[21]),
        line("split-20", total=[20], split=True, pays=2),
        line("red", ranks="2 3 4", suits="colour", pays=30),
        line("pair", ranks="8 8", plays_on=True),
    ]
    rules = preset("spanish-deck", 2, {"bonuses": lines})
    calculator = Calculator(rules)
    rounds = list(simulation.played(rules, calculator, 1, ROUNDS))
    paid = Counter(payout.line for round in rounds for payout in round.payouts())
    for each, chance in bonuses.chances(rules).items():
        assert paid[each.name] == pytest.approx(chance * ROUNDS, abs=5 * (chance * ROUNDS) ** 0.5)
