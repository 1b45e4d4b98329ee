import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from casino.commands.edge import edge
from tests.served import pitbook

SMALL = '{"preset": "las-vegas", "decks": 1, "max_hands": 2}'


def run(*arguments):
    return CliRunner().invoke(edge, arguments)


def test_it_needs_no_home_and_values_each_legal_action(tmp_path):
    done = pitbook(tmp_path / "none", "edge", "las-vegas", "--hand", "10h 6", "--up", "k", "--json")
    found = json.loads(done.stdout)
    assert list(found["values"]) == ["stand", "hit", "double", "surrender"]
    assert found["values"]["surrender"] == pytest.approx(-0.5)
    assert found["edge"] == pytest.approx(0.00527, abs=0.00001)
    assert not (tmp_path / "none").exists()


def test_cards_that_are_given_in_two_options_add_up():
    apart = run(SMALL, "--without", "T T", "--without", "5").output
    assert apart == run(SMALL, "--without", "T T 5").output != run(SMALL, "--without", "5").output


def test_a_file_and_an_object_of_the_same_rules_give_the_same(tmp_path):
    (tmp_path / "ours.toml").write_text('preset = "las-vegas"\ndecks = 1\nmax_hands = 2\n')
    assert run(str(tmp_path / "ours.toml")).output == run(SMALL).output != run("las-vegas").output


@pytest.mark.slow
def test_an_effect_of_removal_is_the_edge_without_that_card():
    found = json.loads(run(SMALL, "--effects", "--spread", "--json").output)
    without = json.loads(run(SMALL, "--without=5", "--json").output)
    assert found["effects_of_removal"]["5"] == pytest.approx(without["edge"] - found["edge"])
    assert found["simulated"] == pytest.approx(
        {"standard_deviation": 1.15, "covariance": 0.5, "rounds": 20_000}, abs=0.06
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["vegas"], "There is no preset"),
        (["ours.toml"], "No such file"),
        (['{"preset": "las-vegas", "deks": 2}'], "Did you mean"),
        ([SMALL, "--without=5 5 5 5 5"], "no 5 left"),
        ([SMALL, "--without=5h 5h"], "no 5h left"),
        ([SMALL, "--without=A A A", "--hand=A 5", "--up=A"], "no A left"),
        ([SMALL, "--without=" + "2 3 4 5 6 7 8 9 T J Q K " * 4], "too few cards"),
        ([SMALL, "--hand=T 6"], "go together"),
        ([SMALL, "--hand=T 6 X", "--up=5"], "not a card"),
        ([SMALL, "--hand=T ??", "--up=5"], "face-down"),
        ([SMALL, "--hand=T 6 8", "--up=5"], "not bust"),
        ([SMALL, "--hand=T 6", "--up=5 5"], "shows one card"),
        (
            [
                '{"preset": "swedish-pub", "second_card_after_insurance": true}',
                "--hand=T 6",
                "--up=A",
            ],
            "give both",
        ),
    ],
)
def test_bad_input_is_named(arguments, message):
    done = run(*arguments)
    assert (done.exit_code, message in done.output) == (2, True), done.output


def test_neither_replay_nor_a_process_that_takes_cards_loads_the_calculator():
    script = (
        "import sys, casino.commands.replay, casino.server.front; print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
