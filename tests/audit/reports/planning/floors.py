"""Simulated floors, guest by guest, whose best plan is found by trying every one.

They are not the advice's model. Guests come in pairs as well as alone, some weeks are busier than
others, a third of them choose company over elbow room, nobody changes tables, pace is not a
straight line, and each guest has a private limit to which they would raise their bet.
"""

from collections import Counter
from heapq import heapify, heappop, heappush
from random import Random
from statistics import fmean
from typing import NamedTuple

from audit.reports.planning.plans import RAISES, Plan, Sample
from audit.shifts.public import Pace

SEATS, TABLES, MINIMUM, EDGE = 7, 4, 10, 0.02
BETS = (10, 15, 20, 25, 30, 50, 100)
_WARM_UP = 1.5  # hours


class Floor(NamedTuple):
    guests: float  # who would be playing at once, if all found a seat
    weights: list[float]  # of the bets
    stretch: float  # the most that anyone multiplies their bet by
    fixed: float
    each: float
    wage: float

    @classmethod
    def drawn(cls, random):
        fall = random.uniform(0.3, 0.9)
        weights = [fall**step for step in range(len(BETS))]
        pace = random.uniform(12, 25), random.uniform(7, 12)
        guests, wage = 2 ** random.uniform(0.5, 5.3), random.uniform(20, 45)
        return cls(guests, weights, random.uniform(1.2, 2.6), *pace, wage)

    @property
    def staying(self):
        """The share of those under a doubled minimum who would meet it."""
        chances = [
            max(self.stretch - 2 * MINIMUM / bet, 0) / (self.stretch - 1) for bet in BETS[:2]
        ]
        return fmean(chances, self.weights[:2])

    def seconds(self, players):
        return self.fixed + self.each * players**0.9

    def hour(self, plan, seed, rounds=None):
        """Play one hour. A seed brings the same guests whatever the plan."""
        random, minimum, sums = Random(seed), MINIMUM * plan.raised, Counter()
        rate, now, events = self.guests * random.lognormvariate(0, 0.15) / 0.75 / 1.3, -_WARM_UP, []
        while (now := now + random.expovariate(rate)) < 1:
            stay, is_sociable = random.lognormvariate(-0.41, 0.5), random.random() < 1 / 3
            for bet in random.choices(BETS, self.weights, k=1 + (random.random() < 0.3)):
                if bet * random.uniform(1, self.stretch) >= minimum:
                    events.append((now, -1, max(bet, minimum), stay, is_sociable))
        events.append((1, -2, 0, 0, False))
        heapify(events)
        tables, since = [[] for _ in range(plan.tables)], [0] * plan.tables

        def play(table, until):
            bets, hours = tables[table], until - since[table]
            if hours > 0:
                since[table] = until
            if hours > 0 and bets:
                dealt = 3600 * hours / self.seconds(len(bets))
                sums["players"] += hours * len(bets)
                sums["bets"] += dealt * len(bets)
                sums["staked"] += dealt * sum(bets)
                if rounds is not None:
                    rounds[len(bets)] += dealt
                    for times in (2, 3):
                        under = [bet for bet in bets if bet < times * minimum]
                        sums[f"bets_under_{times}"] += dealt * len(under)
                        sums[f"staked_under_{times}"] += dealt * sum(under)

        while (event := heappop(events))[1] != -2:
            now, table, bet, stay, is_sociable = event
            if table >= 0:
                play(table, now)
                tables[table].remove(bet)
            elif free := [n for n, bets in enumerate(tables) if len(bets) < SEATS]:
                table = (max if is_sociable else min)(free, key=lambda n: len(tables[n]))
                play(table, now)
                tables[table].append(bet)
                heappush(events, (now + stay, table, bet, 0, False))
        for table in range(plan.tables):
            play(table, 1)
        sums.update(tables=plan.tables, seats=SEATS * plan.tables, win=EDGE * sums["staked"])
        return Sample(*(sums[name] for name in Sample._fields))

    def worths(self, seed, hours):
        """Return what each plan really leaves in an hour."""
        plans = [Plan(n, raised) for n in range(1, TABLES + 1) for raised in RAISES]
        wins = {p: sum(self.hour(p, f"{seed} {n}").win for n in range(hours)) for p in plans}
        closed = {Plan(0, raised): 0 for raised in RAISES}
        return closed | {plan: win / hours - self.wage * plan.tables for plan, win in wins.items()}

    def watched(self, plan, seed, weeks):
        """Return what a house would have recorded: the hour's weeks, and the pace that it fits."""
        rounds = Counter()
        samples = [self.hour(plan, f"week {seed} {n}", rounds) for n in range(weeks)]
        # A house fits its pace to its quieter and busier hours too.
        for n, guests in enumerate((2, 5, 12, 30) * 3):
            self._replace(guests=guests).hour(Plan(2), f"other {seed} {n}", rounds)
        terms = [(1, p, p * p, self.seconds(p), p * self.seconds(p)) for p in rounds]
        columns = zip(*terms, strict=True)
        sums = [sum(map(float.__mul__, rounds.values(), map(float, own))) for own in columns]
        return samples, Pace.fitted(*sums)
