from collections import Counter
from random import Random

import numpy as np
import pytest

from audit.core import intervals
from audit.shifts.public import Pace
from audit.staff.measures import MEASURES, Yardstick, added

PACE = Pace(20, 9, 10_000, 3.5)


def test_the_ranges_agree_with_the_printed_tables():
    assert [round(intervals.student(n, 0.025), 3) for n in (1, 2, 5, 30)] == [
        12.706,
        4.303,
        2.571,
        2.042,
    ]
    assert intervals.of_count(10, 0.025) == pytest.approx((10, 4.795, 18.39), rel=0.005)
    assert intervals.of_count(0, 0.025) == pytest.approx((0, 0, 3.689), rel=0.01)


def worked(random, players, slips=2, slowness=1):
    """Return a dealer's sums. Each slip takes up to five corrections, and some crowds are slow."""
    shifts = []
    for _ in range(random.randint(3, 25)):
        rounds, draw = random.randint(40, 300), np.random.default_rng(random.getrandbits(32))
        expected = rounds * (PACE.fixed + PACE.each * players)
        taken = expected * slowness * random.lognormvariate(0, 0.08)
        corrections = sum(random.randint(1, 5) for _ in range(draw.poisson(slips * rounds / 1000)))
        own = Counter(rounds=rounds, shifts=1, stints=1, counted=1, taken=taken, expected=expected)
        own.update(taken_squared=taken**2, product=taken * expected, expected_squared=expected**2)
        own.update(corrections=corrections, corrections_squared=corrections**2 / rounds)
        own.update(variances=random.random() < 0.2)
        shifts.append(own)
    return added(shifts)


def standing_out(dealers):
    yardstick = Yardstick(dealers, PACE)
    return {(d, name) for d in dealers for name in MEASURES if yardstick.standing(d, name)}


def test_among_equal_dealers_nobody_stands_out_even_one_who_always_has_a_full_table():
    random = Random(1)
    houses = [{n: worked(random, players=1 + n % 7) for n in range(20)} for _ in range(40)]
    assert sum(bool(standing_out(dealers)) for dealers in houses) <= 2


def test_a_dealer_who_is_really_slow_and_careless_stands_out():
    random = Random(2)
    dealers = {n: worked(random, players=1 + n % 7) for n in range(20)}
    dealers[0] = added(worked(random, 1, slips=12, slowness=1.25) for _ in range(2))
    assert standing_out(dealers) == {(0, "pace"), (0, "corrections")}
