"""How a shift's open time was used, hour by hour, and how quickly each dealer dealt."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from audit.shifts.venues import setup_at
from tables.blackjack.felt import Standing
from tables.blackjack.spots import MAIN
from tables.floor.shifts.gaps import GapDeclared
from tables.floor.snapshots import TableSetUp
from tables.models import House
from tables.records.envelope import Record, moment_of
from tables.records.rounds import PLAY_KINDS, RecordedRound
from tables.wording.money import from_stored

PAUSE = timedelta(minutes=3)  # a shuffle fits in it. A longer wait for the next round is idle.
LONGEST_ROUND = timedelta(minutes=10)  # one that stays open for longer was left lying
_HOUR = timedelta(hours=1)
Sums = defaultdict[str, float]


class TimedRound(NamedTuple):
    began: datetime
    ended: datetime
    dealer: int | None
    bets: list[int]  # the main ones
    theoretical_win: float
    hand_win: int


class Hour(NamedTuple):
    start: datetime
    minimum: int


def hour_of(moment: datetime, zone: tzinfo) -> datetime:
    """Return when the local hour began, in UTC so that an hour that the clocks repeat is two."""
    local = moment.astimezone(zone)
    return moment.astimezone(UTC) - (local - local.replace(minute=0, second=0, microsecond=0))


class Timing:
    """Works out a shift's open and playing time, from its events and its settled rounds."""

    def __init__(self, opened: Record, closed: Record) -> None:
        self._opened, self._closed, self._zone = opened, closed, House.current().zone
        self._rounds: list[TimedRound] = []
        self._last_played: dict[str | None, Record] = {}
        self._changes: list[Record] = []
        self._gaps: list[tuple[datetime, datetime]] = []

    def take(self, record: Record) -> None:
        if record.kind in PLAY_KINDS:
            self._last_played[record.subject] = record
        elif record.kind == TableSetUp.kind:
            self._changes.append(record)
        elif record.kind == GapDeclared.kind:
            gap = GapDeclared.of(record)
            self._gaps.append((moment_of(gap.began), moment_of(gap.ended or record.when)))

    def add(self, first: Record, dealt: RecordedRound, theoretical_win: float) -> None:
        began, last = first.moment, self._last_played.get(first.subject, first)
        ended = min(max(last.moment, began), began + LONGEST_ROUND)
        void = {hand.seat for hand in dealt.round.felt.hands if hand.standing is Standing.VOID}
        bets = [bet.amount for bet in dealt.round.bets if bet.spot == MAIN and bet.seat not in void]
        self._rounds.append(
            TimedRound(began, ended, first.by, bets, theoretical_win, dealt.hand_win)
        )

    def hours(self) -> dict[Hour, Sums]:
        """Return the sums for each hour, under the names of the columns of HourUse and ShiftUse."""
        hours: dict[Hour, Sums] = defaultdict(lambda: defaultdict(float))
        for hour, seats, seconds in self._open(self._opened.moment, self._closed.moment):
            hours[hour]["seconds"] += seconds
            hours[hour]["seat_seconds"] += seconds * seats
        for round, until, _is_followed in self._spans():
            for hour, _seats, seconds in self._open(round.began, until):
                hours[hour]["busy_seconds"] += seconds
                hours[hour]["player_seconds"] += seconds * len(round.bets)
            hour, _seats = self._at(round.began)
            sums = hours[hour]
            sums["rounds"] += 1
            sums["bets"] += len(round.bets)
            sums["staked"] += sum(round.bets)
            sums["minimums"] += hour.minimum * len(round.bets)
            sums["theoretical_win"] += round.theoretical_win
            sums["variance"] += (round.hand_win - round.theoretical_win) ** 2
            for times in (2, 3):
                under = [bet for bet in round.bets if bet < times * hour.minimum]
                sums[f"bets_under_{times}"] += len(under)
                sums[f"staked_under_{times}"] += sum(under)
        return hours

    def paces(self) -> dict[int | None, Sums]:
        """Return the sums for each dealer, under the names of the columns of Stint."""
        paces: dict[int | None, Sums] = defaultdict(lambda: defaultdict(float))
        for round, until, is_followed in self._spans():
            if is_followed:
                seconds, players = (until - round.began).total_seconds(), len(round.bets)
                sums = paces[round.dealer]
                sums["timed"] += 1
                sums["players"] += players
                sums["players_squared"] += players**2
                sums["seconds"] += seconds
                sums["player_seconds"] += seconds * players
        return paces

    def _spans(self) -> Iterator[tuple[TimedRound, datetime, bool]]:
        """Yield each round, until when it kept the table busy, and whether the next followed."""
        rounds = sorted(self._rounds, key=lambda round: round.began)
        for round, following in pairwise(rounds):
            is_followed = following.began - round.ended <= PAUSE
            yield round, following.began if is_followed else round.ended, is_followed
        if rounds:
            yield rounds[-1], rounds[-1].ended, False

    def _open(self, start: datetime, end: datetime) -> Iterator[tuple[Hour, int, float]]:
        """Cut a stretch into pieces, each with its hour, its seats and its seconds.

        A gap in the record is left out, since nobody knows whether the table was idle then.
        """
        start, end = max(start, self._opened.moment), min(end, self._closed.moment)
        while start < end:
            hour, seats = self._at(start)
            until = min(end, hour.start + _HOUR, *(cut for cut in self._cuts if cut > start))
            if not any(began <= start < ended for began, ended in self._gaps):
                yield hour, seats, (until - start).total_seconds()
            start = until

    def _at(self, moment: datetime) -> tuple[Hour, int]:
        changed = bisect_right(self._changes, moment, key=lambda record: record.moment)
        minimum, seats = self._setups[changed]
        return Hour(hour_of(moment, self._zone), minimum), seats

    @cached_property
    def _cuts(self) -> list[datetime]:
        gaps = (moment for gap in self._gaps for moment in gap)
        return [*gaps, *(record.moment for record in self._changes)]

    @cached_property
    def _setups(self) -> list[tuple[int, int]]:
        """The minimum and the seats at the start, and after each change."""
        setups = setup_at(self._opened), *map(TableSetUp.of, self._changes)
        return [(from_stored(setup.min_bet), setup.seats) for setup in setups]
