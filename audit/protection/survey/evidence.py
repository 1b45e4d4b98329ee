"""Weighing evidence so that it stays honest however often it is looked at.

Each test bets against fair play. For a shoe it gives a factor for each pattern that it looks for,
and under fair play that factor is 1 on average. So the chance that a stake of 1 ever grows to
N is at most 1 in N. Part of the stake is kept back for each later shoe, as trouble may begin at
any time.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import exp, log
from typing import NamedTuple, Self

import numpy as np

from audit.protection.survey.subjects import Who
from tables.odds.hands import Reals

# Each kind's part of the one chance in twenty that an honest floor has a finding.
BUDGET = {
    "counting": 0.015,
    "hole-card": 0.01,
    "short-shoe": 0.015,
    "mistakes": 0.005,
    "results": 0.005,
}
FEWEST_WATCHED = 10  # or the first to be watched would have a low bar until others came
ROUNDS_AN_HOUR = 75
LONGEST_ODDS = 10**9


class Test(NamedTuple):
    kind: str
    patterns: Sequence[str]  # one that is looked for at several strengths has a place for each
    log_stakes: Reals

    @classmethod
    def of(cls, kind: str, stakes: Iterable[tuple[str, float]]) -> Self:
        patterns, shares = zip(*stakes, strict=True)
        return cls(kind, patterns, np.log(np.array(shares) / sum(shares)))


class Clue(NamedTuple):
    """What one shoe says of one subject."""

    test: Test
    who: Who
    logs: Reals  # of the factor for each of the test's patterns
    rounds: int
    worth: float | Reals  # to the players, in minor units. It may differ by the pattern.

    @property
    def is_empty(self) -> bool:
        """Return whether the test had nothing to go on, as with flat bets."""
        return not self.logs.any()


class Finding(NamedTuple):
    kind: str
    who: Who
    pattern: str
    evidence: float  # the log of what the stake has grown to
    since: float  # the mark of the shoe at which the pattern began
    shoes: int
    rounds: int
    worth: float
    tables: frozenset[str]

    @property
    def an_hour(self) -> int:
        return round(self.worth / max(self.rounds, 1) * ROUNDS_AN_HOUR)

    def odds(self, watched: int) -> int:
        """Return the odds against chance giving this much evidence for any of so many subjects."""
        against = self.evidence - log(max(watched, FEWEST_WATCHED))
        return min(LONGEST_ODDS, int(exp(min(against, log(2 * LONGEST_ODDS)))))

    def passes(self, watched: int) -> bool:
        return self.odds(watched) * BUDGET[self.kind] >= 1


@dataclass(slots=True)
class Tally:
    """All that a test remembers of one subject. Its size does not grow with the shoes."""

    logs: Reals
    runs: Reals  # for each pattern: the mark at which it began, and the shoes, rounds and worth
    shoes: int
    tables: set[str]

    @classmethod
    def empty(cls, test: Test) -> Self:
        return cls(np.full(len(test.patterns), -1e9), np.zeros((len(test.patterns), 4)), 0, set())

    def add(self, clue: Clue, table: str, mark: float) -> None:
        if not clue.is_empty:
            self.shoes += 1
            self.tables.add(table)
            fresh = -log(self.shoes * (self.shoes + 1))  # these add up to 1
            self.runs[self.logs < fresh] = mark, 0, 0, 0
            self.logs = np.logaddexp(self.logs, fresh) + clue.logs
        self.runs += 0, 1, clue.rounds, 0
        self.runs[:, -1] += clue.worth

    def finding(self, test: Test, who: Who) -> Finding | None:
        """Return the finding, or None if the evidence would not pass even on the smallest floor."""
        if self.logs.max() < log(FEWEST_WATCHED / BUDGET[test.kind]):
            return None
        staked = self.logs + test.log_stakes
        best, evidence = int(staked.argmax()), float(np.logaddexp.reduce(staked))
        since, shoes, rounds, worth = self.runs[best].tolist()
        run = since, int(shoes), int(rounds), worth, frozenset(self.tables)
        return Finding(test.kind, who, test.patterns[best], evidence, *run)


def unexplained(findings: Sequence[Finding]) -> list[Finding]:
    """Return the findings, less any on results alone that another finding accounts for.

    Any leak also shows in the results, and in those of the dealers who met it.
    """
    # Of two results that are equally strong, a bettor's own stands before a dealer's or a pair's.
    ordered = sorted(findings, key=lambda f: (f.kind == "results", -f.evidence, bool(f.who.dealer)))
    return [
        finding
        for place, finding in enumerate(ordered)
        if finding.kind != "results" or not any(_explains(f, finding) for f in ordered[:place])
    ]


def _explains(one: Finding, other: Finding) -> bool:
    bettors = [each.who.bettor for each in (one, other)]
    if one.kind == "short-shoe" or Who() in bettors:
        return bool(one.tables & other.tables)
    return bettors[0] == bettors[1]
