"""A stake that is added once a later card is known wants a supervisor."""

import pytest

from tables.models import Event
from tests.pit import call_for, nets

TWO_SEATS = {1: 100, 2: 10}


@pytest.mark.parametrize(
    ("play", "undos", "stake"),
    [
        ("6 T 9 5 9 ?? hit K", 2, "double"),
        ("8 T 9 8 9 ?? 3", 1, "split"),
        ("6 T 9 5 9 ?? double=20 9", 2, "double"),
    ],
)
def test_a_stake_on_a_card_that_was_taken_back(house, table, play, undos, stake):
    table.deal(play, TWO_SEATS)
    for _ in range(undos):
        table.accept("undo")
    route, body = call_for(stake)
    assert table.refuse(route, body) == "approval-needed"
    answers = [table.send(route, body | house.approval(), key="once") for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 201]
    assert Event.objects.filter(kind="correction").count() == undos + 1


@pytest.mark.parametrize(
    ("rules", "play", "fix"),
    [
        ("las-vegas", "6 T 9 5 9 ?? hit K", ("replace", 7, "double")),
        ("las-vegas", "6 T 9 5 9 ?? K", ("insert", 7, "double")),
        ("las-vegas", "8 T 9 8 9 ?? 3", ("insert", 7, "split")),
        ("swedish-casino", "T T A 2 9 close-insurance 4", ("insert", 6, "insure:1")),
    ],
)
def test_a_stake_that_a_correction_puts_before_a_card(house, rules, play, fix):
    table = house.ready_table(rules=rules)
    table.deal(play, TWO_SEATS)
    body = dict(zip(("correction", "position", "entry"), fix, strict=True))
    assert table.refuse("corrections", body) == "approval-needed"
    table.accept("corrections", body | house.approval())


def test_a_double_that_was_withdrawn_before_its_card_does_not_count_as_made(table):
    table.deal("6 T 9 5 9 ?? double", TWO_SEATS)
    table.accept("undo")
    table.play("K")
    table.accept("undo")
    table.play("!double")


def test_a_stake_that_was_made_blind_needs_nobody(table):
    table.deal("6 5 9 5 6 ?? hit", TWO_SEATS)
    table.accept("corrections", {"correction": "replace", "position": 7, "entry": "double"})
    table.play("8")
    for _ in range(2):
        table.accept("undo")
    assert nets(table.play("double 9 double 9 T")) == {1: "200.00", 2: "20.00"}


def test_a_forgotten_stand_needs_nobody_though_a_double_follows(table):
    table.deal("T 5 9 2 6 ?? double 9", TWO_SEATS)
    table.accept("corrections", {"correction": "insert", "position": 7, "entry": "stand"})
    assert nets(table.play("T")) == {1: "-100.00", 2: "20.00"}


def test_a_lone_dealer_gives_a_reason_and_is_reviewed(house):
    table = house.ready_table(lone=True)
    table.deal("6 T 9 5 9 ?? K", TWO_SEATS)
    table.accept("undo")
    assert table.refuse("actions", {"action": "double"}) == "reason-needed"
    table.accept("actions", {"action": "double", "reason": "She had doubled"})
    table.play("K stand T")
    [item] = house.callers["auditor"].get("shifts/1/reviews/").json()["items"]
    assert (item["why"], item["worth"]) == ("lone", "300.00")
