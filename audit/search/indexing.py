"""Bringing the search tables up to date with the trail."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Any, ClassVar, Protocol

from django.db import transaction

from audit.disputes.case import PREFIX, Case, number_in
from audit.jobs import batches
from audit.models import Cursor, Dispute, Result, Round, Shift, Slip
from audit.search import rounds
from tables.floor.review import queue
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.floor.tray.cash import DropCounted
from tables.floor.tray.ledger import Paperwork, ledger_kinds
from tables.floor.tray.slips import SlipEnded, SlipIssued
from tables.models import HOUSE_STREAM, House
from tables.records.envelope import Record, Unreadable, decode
from tables.records.rounds import PLAY_KINDS, UNPLAYABLE
from tables.trail import prepared

logger = logging.getLogger(__name__)

BATCH = 5000
_LOCK = 0x50495443

# Streams are read by their own seq, since ids are handed out in one order and committed in
# another.
_NEWS = f"""
    SELECT new.* FROM unnest(%s::text[]) AS code
    LEFT JOIN audit_cursor ON audit_cursor.stream = code,
    LATERAL (
        SELECT stream, seq, body FROM trail
        WHERE stream = code AND seq > coalesce(audit_cursor.seq, 0) ORDER BY seq LIMIT {BATCH}
    ) AS new
    LIMIT {BATCH}"""


class Follower(Protocol):
    """Fills search tables of its own from one batch of events, after the rounds and shifts."""

    models: ClassVar[Any]

    def take(self, record: Record) -> None: ...

    def finish(self) -> None: ...


FOLLOWERS: list[type[Follower]] = []


def keep_up() -> None:
    """Catch up for a second at most, for a page that is about to show or has just written.

    Inside a transaction it waits for the commit, so that no table waits for it.
    """
    transaction.on_commit(lambda: catch_up(1))


def catch_up(seconds: float = inf) -> None:
    """Take in the new events now, for about this long at most, in turn with anyone else."""
    deadline = time.monotonic() + seconds
    for streams in batches.of_streams():
        while (taken := _take_batch(streams)) in (None, BATCH):
            if time.monotonic() > deadline:
                return
            if taken is None:
                time.sleep(0.02)


@transaction.atomic
def forget() -> None:
    """Empty the search tables. They fill again from the trail."""
    prepared.run("SELECT true FROM pg_advisory_xact_lock(%s)", [_LOCK])
    others = (model for follower in FOLLOWERS for model in follower.models)
    for model in (Cursor, Dispute, Result, Round, Shift, Slip, *others):
        model.objects.all().delete()


@transaction.atomic
def _take_batch(streams: list[str]) -> int | None:
    """How many events it took, or None if someone else is taking them."""
    if prepared.run("SELECT pg_try_advisory_xact_lock(%s)", [_LOCK]) == [(False,)]:
        return None
    news = sorted(prepared.run(_NEWS, [streams]))
    records = []
    for stream, seq, body in news:
        try:
            records.append(decode(body))
        except Unreadable:
            _warn(stream, seq)
    index = _Index(records)
    _feed(index.take, records)
    index.count_unreviewed(records)
    batches.insert(Round, index.rounds.values(), replace=True)
    batches.insert(Shift, index.shifts.values(), replace=True)
    batches.insert(Slip, index.slips.values(), replace=True)
    for follower in (each() for each in FOLLOWERS if records):
        _feed(follower.take, records)
        follower.finish()
    ends = {stream: seq for stream, seq, _ in news}
    batches.insert(Cursor, [Cursor(stream=s, seq=seq) for s, seq in ends.items()], replace=True)
    return len(news)


def _feed(take: Callable[[Record], None], records: list[Record]) -> None:
    for record in records:
        try:
            take(record)
        except UNPLAYABLE:
            _warn(record.stream, record.seq)


def _warn(stream: str, seq: int) -> None:
    logger.error("%s event %s is left out of the search. Run `pitbook verify`.", stream, seq)


class _Index:
    """The rows that one batch of events touches."""

    def __init__(self, records: list[Record]) -> None:
        self.house = House.current()
        self.rounds = Round.objects.in_bulk({r.subject for r in records if r.subject})
        moving = (
            r for r in records if r.paid or r.taken_back or r.kind not in PLAY_KINDS or r.status
        )
        self.shifts = Shift.objects.in_bulk({record.shift for record in moving})
        self.slips: dict[int, Slip] = {}
        self._paperwork_kinds = frozenset(ledger_kinds())

    def take(self, record: Record) -> None:
        if record.stream == HOUSE_STREAM and (record.subject or "").startswith(PREFIX):
            self._dispute(number_in(record.subject))
        elif rounds.is_about_round(record):
            self._play(record)
        elif record.shift and record.kind in self._paperwork_kinds:
            self._paperwork(record, record.shift)

    def _paperwork(self, record: Record, id: int) -> None:
        paper, moment = Paperwork.of(record), record.moment
        if isinstance(paper, ShiftOpened) and not paper.training:
            day = self.house.gaming_day(moment)
            self.shifts[id] = Shift(id=id, table=record.stream, gaming_day=day, opened=moment)
        if shift := self.shifts.get(id):
            shift.last_fact = record.seq
            shift.closed = moment if isinstance(paper, ShiftClosed) else shift.closed
            shift.maybe_due = shift.closed is not None
            shift.has_drop |= isinstance(paper, DropCounted)
        if isinstance(paper, SlipIssued):
            number = paper.number
            self.slips[number] = Slip(number, record.stream, id, paper.type, paper.amount, moment)
        elif isinstance(paper, SlipEnded):
            slip = self.slips.get(paper.number) or Slip.objects.filter(pk=paper.number).first()
            if slip is None:
                raise Unreadable("it ends a slip that was not issued")
            slip.status, self.slips[paper.number] = paper.status, slip

    def _play(self, record: Record) -> None:
        round = rounds.row_for(record, self.rounds)
        won, counted = round.hand_win, round.status == "settled"
        rounds.extend(round, record, self.house.decimals)
        if shift := self.shifts.get(record.shift):
            shift.hand_win += round.hand_win - won
            shift.rounds += (round.status == "settled") - counted

    def count_unreviewed(self, records: list[Record]) -> None:
        kinds = frozenset(queue.kinds())
        # What a mended round is worth is known only at its end.
        mended = {id for id, row in self.rounds.items() if kinds.intersection(row.happened)}
        touched = {r.shift for r in records if r.kind in kinds or r.subject in mended}
        for id, shift in self.shifts.items():
            if id in touched:
                with suppress(*UNPLAYABLE):  # `verify` names the event
                    found = queue.Queue.of(id)
                    statuses = {item.status for item in found.items.values() if item.steps}
                    shift.unreviewed, shift.reviewed = len(found.unreviewed), bool(statuses)
                    shift.not_accepted = "not-accepted" in statuses

    def _dispute(self, number: int) -> None:
        # Each step writes its own row at once, so this adds only what a rebuild has emptied.
        if not Dispute.objects.filter(pk=number).exists() and (case := Case.find(number)):
            Dispute.objects.bulk_create([case.as_row()], ignore_conflicts=True)
