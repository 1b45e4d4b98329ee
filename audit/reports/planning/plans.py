"""The arithmetic of advice: what one hour of the week would earn under another plan.

Guests come at random, and one who finds every seat taken goes away. That is Erlang's loss model,
which holds however long they stay. It only compares plans, and the hour's record sets the level.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from audit.core import intervals
from audit.core.intervals import Range
from audit.shifts.public import Pace

LEAST_WEEKS, LEAST_ROUNDS = 4, 300  # of the hour, and to fit the pace to
RAISES = (1, 2, 3)  # what the minimum may be multiplied by
TAIL = 0.05  # so a range holds in 9 cases of 10
SMALL = 0.03  # a gain under this share of the hour's win and wages is within the model's own error
_MOST_DEMAND = 5  # guests for each seat. A floor that is always full does not show how many more.


class Sample(NamedTuple):
    """One hour at the tables that had one minimum, or the average of several such hours."""

    tables: float
    seats: float
    players: float  # on average over the hour
    bets: float
    staked: float
    win: float  # what the house expects, and keeps after the host's share
    bets_under_2: float  # times the minimum
    staked_under_2: float
    bets_under_3: float
    staked_under_3: float

    @classmethod
    def average(cls, samples: Sequence["Sample"]) -> "Sample":
        return cls(*(sum(column) / len(samples) for column in zip(*samples, strict=True)))


class Assumptions(NamedTuple):
    pace: Pace
    wage: float
    staying: float  # the share of those under a doubled minimum who raise their bets to it

    @property
    def staying_far(self) -> float:
        """The share of those same players who would meet a tripled minimum."""
        return self.staying**2

    @property
    def staying_near(self) -> float:
        """The share of those who bet two to three times the minimum who would."""
        return sqrt(self.staying)


class Plan(NamedTuple):
    tables: float
    raised: int = 1  # times the present minimum


class Outcome(NamedTuple):
    players: float
    bets: float
    average_bet: float
    win: float
    wages: float

    @property
    def left(self) -> float:
        return self.win - self.wages


class Advice(NamedTuple):
    plan: Plan
    now: Outcome
    then: Outcome
    gain: Range
    gain_if_none_stay: float
    is_worthwhile: bool

    @property
    def is_advised(self) -> bool:
        return self.is_worthwhile and self.gain.low > 0


class Model:
    def __init__(self, seen: Sample, minimum: int, assumed: Assumptions) -> None:
        self.seen, self.minimum, self.assumed = seen, minimum, assumed
        self.demand = _demand(seen.players, max(round(seen.seats), 1))
        average_bet = seen.staked / seen.bets if seen.bets else 0
        wages = seen.tables * assumed.wage
        self.now = Outcome(seen.players, seen.bets, average_bet, seen.win, wages)
        self._bets_now = self._play(self.demand, seen.tables)[1]

    def outcome(self, plan: Plan) -> Outcome:
        wages = plan.tables * self.assumed.wage
        if not (plan.tables and self.seen.staked and self._bets_now):
            return Outcome(0, 0, 0, 0, wages)
        remaining, average_bet = self._meeting(plan.raised)
        players, bets = self._play(self.demand * remaining, plan.tables)
        bets *= self.seen.bets / self._bets_now
        win = bets * average_bet * self.seen.win / self.seen.staked
        return Outcome(players, bets, average_bet, win, wages)

    def gain(self, plan: Plan) -> float:
        return self.outcome(plan).left - self.now.left

    def best(self, raised: int, most_tables: int) -> Plan:
        """Return the plan that gains most. It bisects, as each table adds less than the last."""
        gain = cache(lambda tables: self.gain(Plan(tables, raised)))
        enough = bisect_left(range(most_tables), True, key=lambda n: gain(n + 1) <= gain(n))
        return Plan(enough, raised)

    def _meeting(self, raised: int) -> tuple[float, float]:
        """Return the share of players who would meet a raised minimum, and their average bet."""
        seen, assumed = self.seen, self.assumed
        under_2 = seen.bets_under_2, seen.staked_under_2
        under_3 = seen.bets_under_3 - seen.bets_under_2, seen.staked_under_3 - seen.staked_under_2
        groups = {
            2: [(under_2, assumed.staying)],
            3: [(under_2, assumed.staying_far), (under_3, assumed.staying_near)],
        }
        left, stakes = seen.bets, seen.staked
        for (bets, staked), share in groups.get(raised, []):
            left += share * bets - bets
            stakes += share * bets * raised * self.minimum - staked
        return (left / seen.bets, stakes / left) if left > 1e-6 else (0, 0)

    def _play(self, demand: float, tables: float) -> tuple[float, float]:
        """Return how many players would be seated, and how many bets they would make."""
        if demand <= 0:
            return 0, 0
        seats = max(round(tables * self.seen.seats / self.seen.tables), 1)
        turned_away = demand * _full(demand, seats)
        players = demand - turned_away
        variance = players - turned_away * (seats - players)
        # The average player meets more company than the average moment has.
        company = max((players + variance / players) / tables, 1)
        return players, players * self.assumed.pace.rounds_an_hour(company)


def _full(demand: float, seats: int) -> float:
    """Return the share of the time that every seat is taken, by Erlang's formula."""
    term = odds = 1.0
    for free in range(seats, 0, -1):
        term *= free / demand
        odds += term
        if odds > 1e5 or term < 1e-5:
            break
    return 1 / odds if odds <= 1e5 else 0


def _demand(players: float, seats: int) -> float:
    """Return how many would play if there were seats for all, given how many did."""
    low, high = players, _MOST_DEMAND * max(seats, players)
    if players <= 0 or _full(players, seats) < 1e-3:
        return players
    for _ in range(14):
        middle = (low + high) / 2
        is_too_few = middle * (1 - _full(middle, seats)) < players
        low, high = (middle, high) if is_too_few else (low, middle)
    return (low + high) / 2


def advise(
    weeks: Sequence[Sample], minimum: int, assumed: Assumptions, most_tables: int, highest: int
) -> Advice | None:
    """Return the best plan for an hour, with no minimum over `highest`. None means thin data."""
    if len(weeks) < LEAST_WEEKS or assumed.pace.rounds < LEAST_ROUNDS or not assumed.pace.each:
        return None
    model = Model(Sample.average(weeks), minimum, assumed)
    raises = [times for times in RAISES if times == 1 or times * minimum <= highest]
    plan = max((model.best(times, most_tables) for times in raises), key=model.gain)
    # The jackknife: the gain is worked out again with each week left out in turn.
    gains = [
        Model(Sample.average([*weeks[:out], *weeks[out + 1 :]]), minimum, assumed).gain(plan)
        for out in range(len(weeks))
    ]
    mean = fmean(gains)
    error = sqrt((len(weeks) - 1) * fmean((each - mean) ** 2 for each in gains))
    gain = intervals.of_mean(model.gain(plan), error, len(weeks), TAIL)
    cautious = Model(model.seen, minimum, assumed._replace(staying=0)).gain(plan)
    is_worthwhile = gain.value > SMALL * (abs(model.now.win) + model.now.wages)
    return Advice(plan, model.now, model.outcome(plan), gain, cautious, is_worthwhile)
