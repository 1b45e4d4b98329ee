from random import Random

import pytest

from audit.core import indexing
from audit.integrity.verifying import whole
from audit.shifts.tasks import sweep
from audit.staff import questions
from audit.staff.events import PayoutsAsked, Question
from tables.floor import states
from tables.models import Event
from tables.records.envelope import decode
from tests.audit.clocked import sections
from tests.house import EVERY_BET
from tests.tables.blackjack.test_other_games import OWN


def due(test):
    asked = PayoutsAsked.of(decode(bytes(Event.objects.get(stream="BJ1", seq=test).body)))
    return [question.net for question in asked.questions]


def test_the_server_marks_and_times_a_test_once_and_the_dealers_page_has_it(house, clock):
    table = house.ready_table(training=True)
    left = table.accept("payout-tests", {"timed": True})["test"]
    clock.wait(1)
    asked = table.accept("payout-tests", {"timed": True})
    assert "net" not in str(asked["questions"]).replace("surrendered", "")
    answers = {"test": asked["test"], "answers": ["0.01", *due(asked["test"])[1:]]}
    assert table.refuse("payout-tests/answers", {"test": left, "answers": due(left)}) == "test-over"
    assert table.refuse("payout-tests/answers", answers | {"answers": ["5"]}) == "answers-needed"
    clock.wait(2)
    first, again = (table.send("payout-tests/answers", answers, key="k").json() for _ in range(2))
    assert [mark["right"] for mark in first["marks"]] == [False] + [True] * 19
    assert again["marks"] == first["marks"]
    assert table.refuse("payout-tests/answers", answers) == "test-over"
    table.accept("payout-tests")  # practice is not listed
    table.close_shift()
    for _ in range(2):
        sweep()
        rows = sections(house, f"dealers/{house.staff['dealer'].pk}")["tests_of_payouts"]["rows"]
        assert [(r["accuracy"], r["seconds_for_each"]) for r in rows] == [
            ("95.0", "6.0"),
            (None,) * 2,
        ]
        indexing.forget()
    sweep()
    assert sections(house, "floor")["by_table"]["rows"] == []
    assert whole.verify(replay=True).faults == []


def test_a_real_table_asks_for_no_payouts(table):
    assert table.refuse("payout-tests") == "not-training"


@pytest.mark.parametrize(
    ("preset", "overrides", "has", "lacks"),
    [
        ("las-vegas", EVERY_BET, {"blackjack", "split", "doubled", "pairs"}, {"dealer-wins-tie"}),
        ("swedish-pub", None, {"blackjack", "dealer-wins-tie"}, {"surrender", "pairs"}),
        ("free-stakes", None, {"free win", "free lose", "dealer-22"}, {"rescue"}),
        ("spanish-deck", OWN, {"rescue", "21", "5-card-21", "6-7-8", "busts bust"}, {"free win"}),
    ],
)
def test_the_awkward_cases_are_those_of_the_tables_own_rules(house, preset, overrides, has, lacks):
    house.add_table("BJ1", preset, overrides, training=True)
    state = states.current("BJ1")
    rounds = questions.deal(state.posted.rules, state.setup, 20, Random(1))
    cases = [questions.awkward(round) for round in rounds]
    assert has <= set().union(*cases)
    assert not lacks & set().union(*cases)
    assert sum(map(bool, cases)) >= 15
    assert all(Question.of(r).played(r.rules).payouts() == r.payouts() for r in rounds)
