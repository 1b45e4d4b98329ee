"""The ranges within which a true figure lies, given how much evidence there is.

`tail` is the chance, on each side, that the truth is outside the range.
"""

from functools import cache
from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist
from typing import NamedTuple

_MANY = 120  # degrees of freedom. More would narrow a range by a few percent at most.


class Range(NamedTuple):
    value: float
    low: float
    high: float

    def times(self, factor: float) -> "Range":
        return Range(*(factor * each for each in self))


def of_count(count: float, tail: float) -> Range:
    """Return the range of a Poisson mean, by Wilson and Hilferty's form of Garwood's limits."""
    z = NormalDist().inv_cdf(1 - tail)

    def limit(shape: float, z: float) -> float:
        return shape * max(1 - 1 / (9 * shape) + z / (3 * sqrt(shape)), 0) ** 3 if shape else 0

    return Range(count, limit(count, -z), limit(count + 1, z))


def of_share(count: float, trials: float, tail: float) -> Range:
    """Return the range of a binomial share. It is that of two counts, each at its own limit."""
    hits, misses = of_count(count, tail), of_count(trials - count, tail)
    low, high = hits.low / (hits.low + misses.high), hits.high / (hits.high + misses.low)
    return Range(count / trials, low, high)


def of_mean(mean: float, error: float, samples: int, tail: float) -> Range:
    """Return Student's range, given the standard error. It needs two samples or more."""
    margin = error * student(min(samples - 1, _MANY), tail)
    return Range(mean, mean - margin, mean + margin)


@cache
def student(freedom: int, tail: float) -> float:
    """Return the value that Student's t exceeds with this chance."""
    low, high = 0.0, 1e9
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < 1 - 2 * tail else (low, middle)
    return high


def _within(t: float, freedom: int) -> float:
    """Return the chance that Student's t is between -t and t."""
    angle, is_odd = atan(t / sqrt(freedom)), freedom % 2
    term, series = cos(angle) if is_odd else 1.0, 0.0
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if is_odd else sin(angle) * series
