"""Reading rounds out of the trail."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import attrgetter

from django.urls import reverse

from audit.core.documents.document import Cell, Link
from audit.models import Round
from tables.floor.cards.dealing import CardDealt
from tables.floor.play.rounds import RoundBegun
from tables.floor.shifts.working import ShiftClosed
from tables.floor.snapshots import StateCarried
from tables.models.table import TABLE_CODE
from tables.records.envelope import Head, Record, Unreadable, decode
from tables.records.replay import Replay
from tables.records.rounds import PLAY_KINDS, STEP_KINDS, UNPLAYABLE
from tables.records.rule_sets import PostedRules
from tables.trail import reader

ROUND_ID = re.compile(rf"({TABLE_CODE})-([1-9][0-9]{{0,15}})")
_PAGE = 100


class StoredRound:
    """A round's events, found from its id alone: that names the table and its first event."""

    def __init__(self, records: list[Record]) -> None:
        self.records = records
        self.first = records[0]
        self.id, self.table = self.first.subject or "", self.first.stream
        self.replay = Replay(self.first, rules_at(self.table, self.first.seq))
        self.after_each = []
        for record in records:
            self.replay.take(record)
            self.after_each.append(self.replay.dealt)

    @classmethod
    def find(cls, id: str) -> "StoredRound | None":
        parts = ROUND_ID.fullmatch(id)
        records = list(_events(parts[1], int(parts[2]), id)) if parts else []
        return cls(records) if records and records[0].kind == RoundBegun.kind else None

    @property
    def is_open(self) -> bool:
        return self.replay.dealt is not None and self.replay.dealt.is_open

    @property
    def dealers(self) -> set[int | None]:
        return {
            record.by for record in self.records if record.kind in (RoundBegun.kind, *PLAY_KINDS)
        }

    @property
    def people(self) -> set[int]:
        return {staff for r in self.records for staff in (r.by, r.approver) if staff}


def round_link(id: str | None) -> Cell:
    return Link(id, reverse("round", args=[id])) if id else ""


def _events(table: str, first: int, id: str) -> Iterator[Record]:
    for row in reader.rows(table, first, page=_PAGE):
        if row.subject == id:
            with suppress(Unreadable):  # the chain's check reports it
                yield decode(row.body)
        elif row.seq == first or row.kind in (CardDealt.kind, ShiftClosed.kind):
            return  # until the next round has a card, this one may be corrected


class Replayer:
    """Replays the rounds among consecutive events of one table."""

    def __init__(self, posted: PostedRules | None = None) -> None:
        self.posted = posted
        self.current: Replay | None = None  # the round of the latest step
        self._other: Replay | None = None  # one beside it, which may yet have a step

    def take(self, record: Record) -> Replay | None:
        """Take the next event. Return the round that it shows to be complete, if any."""
        if record.kind == RoundBegun.kind:
            finished, self._other = self._other, self.current
            self.current = Replay(record, self.posted)
            return finished
        if record.kind == StateCarried.kind:
            self.posted = _rules_of(record)
        elif replay := self.of(record):
            if record.kind in STEP_KINDS and replay is self._other:
                self.current, self._other = replay, self.current
            replay.take(record)
        return None

    def of(self, record: Record) -> Replay | None:
        for each in (self._other, self.current):
            if each and each.first.subject == record.subject:
                return each
        return None

    def unfinished(self) -> list[Replay]:
        """Return the rounds that `take` has not returned yet."""
        return [each for each in (self._other, self.current) if each]


def replays_of(rounds: Iterable[Round]) -> Iterator[Replay]:
    """Replay some rounds as far as their rows go. Those that lie together are read in one pass."""
    runs: list[list[Round]] = []
    for round in sorted(rounds, key=attrgetter("table", "first_seq")):
        last = runs[-1][-1] if runs else None
        if not (last and last.table == round.table and round.first_seq < last.last_seq + _PAGE):
            runs.append([])
        runs[-1].append(round)
    for run in runs:
        table, first, ids = run[0].table, run[0].first_seq, {round.id for round in run}
        replayer = Replayer(rules_at(table, first))
        for row in reader.rows(table, first, max(round.last_seq for round in run)):
            if row.subject in ids or row.kind == StateCarried.kind:
                with suppress(Unreadable):  # the chain's check reports it
                    if finished := replayer.take(decode(row.body)):
                        yield finished
        yield from replayer.unfinished()


def rules_at(table: str, seq: int) -> PostedRules | None:
    """Return the rules that were in force at an event, which the last carry before it has."""
    carry = reader.last_carry(table, seq)
    try:
        return _rules_of(decode(next(reader.rows(table, carry, carry)).body))
    except (Unreadable, StopIteration):
        return None


def _rules_of(carry: Record) -> PostedRules | None:
    try:
        return StateCarried.of(carry).as_state(carry.stream, Head()).posted
    except UNPLAYABLE:
        return None
