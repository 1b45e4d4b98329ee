import json
from decimal import Decimal

import pytest

from tables.blackjack.histories import judge
from tests.served import ROOT

WORKED = (ROOT / "tests/data/worked.jsonl").read_text().splitlines()


def verdict(play, rules="las-vegas", bets=None, **more):
    return judge(json.dumps({"rules": rules, "bets": bets or {"1": "100"}, "play": play, **more}))


@pytest.mark.parametrize("line", WORKED, ids=lambda line: json.loads(line)["id"])
def test_a_worked_round_pays_what_was_worked_out(line):
    expected = {int(s): Decimal(net) * 100 for s, net in json.loads(line)["net"].items()}
    assert judge(line)[1:] == (expected, None)


@pytest.mark.parametrize(
    ("takes", "lost"), [("all", 3000), ("original", 1000), ("busted-plus-one", 2000)]
)
def test_a_late_dealer_blackjack_takes_what_the_rules_say(takes, lost):
    rules = {"preset": "swedish-casino", "dealer_blackjack_takes": takes}
    play = "8h Td 8s split 3c 7d double 9s Kh Ac"
    assert verdict(play, rules, {"1": "10"}).nets == {1: -lost}


def test_cards_are_read_generously():
    assert verdict("10♥ 9D a♠️ ??").nets == {1: 15000}


@pytest.mark.parametrize(
    ("play", "message"),
    [
        ("Th 9d 8s ?? split", "Entry 5 (split) is illegal: Only a pair may split."),
        ("Th 9d 8s", "The round is unfinished. Next: Hole card, face down."),
        ("Th 9d 8s ?? !stand", "It is marked as refused, but the rules allow it."),
        ("Th 9d 8s ?? stnad", "Did you mean 'stand'?"),
        ("Th Ad 8s ?? insure", "insure needs a seat"),
        ("Th Ad 8s ?? insure:1=0.001", "more decimals"),
        ("Th Ad 8s ?? close-insurance no-blackjack stand Kc", "the peek found none"),
    ],
)
def test_a_wrong_entry_is_named_with_its_cause(play, message):
    result = verdict(play)
    assert result.nets is None
    assert message in result.error


def test_a_wrong_claim_is_reported_beside_the_true_result():
    result = verdict("Th 9d As ??", net={"1": 100})
    assert result.nets == {1: 15000}
    assert result.error == "Seat 1 nets 150.00, but the history says 100."


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"hole_card": "none"}, "cannot peek with no hole card"),
        ({"surrender": "early"}, "Early surrender cannot go with a peek"),
        ({"insurance": "none"}, "Even money is a form of insurance"),
        ({"split_21_pushes_blackjack": True, "dealer_blackjack_takes": "original"}, "to be all"),
        ({"dealer_wins_ties": [16]}, "from 17 to 21"),
        ({"smallest_chip": "0.001"}, "positive amount"),
        ({"smallest_chip": 0}, "positive amount"),
        ({"decks": True}, "whole number"),
        ({"max_hand": 2}, "Did you mean 'max_hands'?"),
    ],
)
def test_a_rule_set_that_cannot_be_is_refused_with_the_reason(overrides, message):
    assert message in verdict("Th 9d As ??", {"preset": "las-vegas", **overrides}).error


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("[1]", "Expected a JSON object"),
        ('{"bets": {"1": 5, "1": 6}}', "given twice"),
        ('{"rules": "las-vegas", "bets": {"1": NaN}, "play": ""}', "not a JSON value"),
        ('{"rules": "las-vegas", "bets": {"1": 1e999}, "play": ""}', "not an amount"),
        ('{"rules": "las-vegas", "bets": {"13": 5}, "play": ""}', "seats are 1 to 12"),
        ('{"rules": "las-vegas", "bets": {"1": 5}, "play": "", "nett": {}}', "Did you mean 'net'"),
        ("[" * 5000, "nested"),
    ],
)
def test_a_malformed_history_is_named_with_its_cause(line, message):
    assert message in judge(line).error
