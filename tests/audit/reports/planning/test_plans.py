import os
from random import Random

import pytest

from audit.reports.forms import STAYING
from audit.reports.planning.plans import Assumptions, Plan, advise
from tests.audit.reports.planning.floors import MINIMUM, TABLES, Floor

HOURS = int(os.environ.get("PITBOOK_ADVISED_HOURS", 12))


def advised(floor, plan, seed, weeks=13, staying=STAYING / 100):
    """Return the plan that a house follows after the advice."""
    samples, pace = floor.watched(plan, seed, weeks)
    assumed, minimum = Assumptions(pace, floor.wage, staying), MINIMUM * plan.raised
    advice = advise(samples, minimum, assumed, TABLES, highest=3 * MINIMUM)
    if advice and advice.is_advised:
        return Plan(advice.plan.tables, advice.plan.raised * plan.raised)
    return plan


@pytest.fixture(scope="module")
def floors():
    drawn = [Floor.drawn(Random(seed)) for seed in range(HOURS)]
    return [(seed, floor, floor.worths(seed, hours=80)) for seed, floor in enumerate(drawn)]


def test_advice_reaches_nine_tenths_of_the_possible_gain(floors):
    """No record shows who would meet a higher minimum, so it is tried both told and guessing."""
    told = guessed = possible = 0
    for seed, floor, worths in floors:
        for plan in map(Plan, range(1, TABLES + 1)):
            told += worths[advised(floor, plan, seed, staying=floor.staying)] - worths[plan]
            guessed += worths[advised(floor, plan, seed)] - worths[plan]
            possible += max(worths.values()) - worths[plan]
    print(f"It reached {told / possible:.1%} when told, and {guessed / possible:.1%} by its guess.")
    assert min(told, guessed) >= 0.9 * possible > 0


def test_advice_leaves_a_well_run_floor_alone(floors):
    changed, lost, earned = 0, 0, 0
    for seed, floor, worths in floors:
        if (best := max(worths, key=worths.get)).tables:
            followed = advised(floor, best, seed)
            changed += followed != best
            lost += worths[best] - worths[followed]
            earned += worths[best]
    print(f"It changed {changed} of {HOURS} hours, which lost {lost / earned:.2%}.")
    assert changed <= HOURS / 10
    assert lost <= 0.01 * earned


def test_three_weeks_are_too_few_however_plain_the_case():
    floor = Floor.drawn(Random(0))._replace(guests=1, wage=200)
    assert advised(floor, Plan(4), 0, weeks=3) == Plan(4)
    assert advised(floor, Plan(4), 0, weeks=4).tables == 0
