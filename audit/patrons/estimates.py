"""A visit's play at a counted table, from the average bets that a supervisor gave it."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple, Self

import msgspec

from audit.models import Visit
from tables.floor.patrons.ratings import PatronRated
from tables.wording.money import from_stored

A_SLIP = timedelta(minutes=1)  # an entry that is changed this soon was mistaken


class Estimate(msgspec.Struct):
    given: datetime
    average_bet: int
    edge: float  # in percent
    rounds_an_hour: int


def estimates_of(visit: Visit) -> list[Estimate]:
    return msgspec.convert(visit.estimates, list[Estimate])


def add_estimate(visit: Visit, rated: PatronRated, moment: datetime) -> None:
    kept = [] if rated.whole_visit else estimates_of(visit)
    if kept and moment - kept[-1].given < A_SLIP:
        kept.pop()
    new = Estimate(moment, from_stored(rated.average_bet), float(rated.edge), rated.rounds_an_hour)
    visit.estimates = msgspec.to_builtins([*kept, new])
    visit.save(update_fields=["estimates"])


class EstimatedPlay(NamedTuple):
    """Amounts are in minor units, and are not rounded."""

    rounds: float = 0
    wagered: float = 0
    theoretical_win: float = 0

    @classmethod
    def of(cls, visit: Visit, now: datetime) -> Self:
        """Add up the estimates. Each holds until the next, the first from the visit's start."""
        if not visit.estimates:
            return cls()
        estimates, end = estimates_of(visit), visit.closed or now
        changes = [min(max(each.given, visit.opened), end) for each in estimates[1:]]
        spans = pairwise([visit.opened, *changes, end])
        rounds = wagered = won = 0.0
        for each, (since, until) in zip(estimates, spans, strict=True):
            hours = max(until - since, timedelta()) / timedelta(hours=1)
            played = hours * each.rounds_an_hour if each.average_bet else 0  # at 0 they sit out
            rounds += played
            wagered += played * each.average_bet
            won += played * each.average_bet * each.edge / 100
        return cls(rounds, wagered, won)
