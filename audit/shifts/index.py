"""Filling the search tables of shifts, their rounds and their slips."""

from contextlib import suppress

from audit.core.indexing import Index
from audit.core.jobs import batches
from audit.models import (
    DealerTotal,
    HourUse,
    KindTotal,
    Result,
    Round,
    Shift,
    ShiftUse,
    SideBetTotal,
    Slip,
    Stint,
)
from audit.models.search import QUARTER
from audit.rounds.public import extend_row, is_about_round, row_for
from tables.floor.review import queue
from tables.floor.shifts.working import ShiftClosed, ShiftOpened
from tables.floor.tray.cash import DropCounted
from tables.floor.tray.ledger import Paperwork, ledger_kinds
from tables.floor.tray.slips import SlipEnded, SlipIssued
from tables.models import House
from tables.records.envelope import Record, Unreadable
from tables.records.rounds import PLAY_KINDS, UNPLAYABLE

_TOTALS = KindTotal, SideBetTotal, DealerTotal, ShiftUse, HourUse, Stint


class ShiftIndex(Index):
    models = (Result, Round, Shift, Slip, *_TOTALS)
    is_first = takes_play = True

    def __init__(self, records: list[Record]) -> None:
        super().__init__(records)
        self.house = House.current()
        self.rounds = Round.objects.in_bulk({r.subject for r in records if r.subject})
        moving = (
            r for r in records if r.paid or r.taken_back or r.kind not in PLAY_KINDS or r.status
        )
        self.shifts = Shift.objects.in_bulk({record.shift for record in moving})
        self.slips: dict[int, Slip] = {}
        self._paperwork_kinds = frozenset(ledger_kinds())

    def take(self, record: Record) -> None:
        if is_about_round(record):
            self._play(record)
        elif record.shift and record.kind in self._paperwork_kinds:
            self._paperwork(record, record.shift)

    def _paperwork(self, record: Record, id: int) -> None:
        paper, moment = Paperwork.of(record), record.moment
        if isinstance(paper, ShiftOpened) and not paper.training:
            self.shifts[id] = Shift(
                id=id,
                table=record.stream,
                gaming_day=self.house.gaming_day(moment),
                opened=moment,
                game=paper.game or "",
                hand_win=None if paper.game else 0,
            )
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
        round = row_for(record, self.rounds)
        won, counted = round.hand_win, round.status == "settled"
        extend_row(round, record, self.house.decimals)
        if shift := self.shifts.get(record.shift):
            shift.rounds += (round.status == "settled") - counted
            if (gain := round.hand_win - won) or record.seq == round.first_seq:
                quarter = str(int(round.began.timestamp()) // QUARTER * QUARTER)
                shift.hand_win = (shift.hand_win or 0) + gain
                shift.quarters[quarter] = shift.quarters.get(quarter, 0) + gain

    def finish(self) -> None:
        self._count_unreviewed(self.records)
        batches.insert(Round, self.rounds.values(), replace=True)
        batches.insert(Shift, self.shifts.values(), replace=True)
        batches.insert(Slip, self.slips.values(), replace=True)

    def _count_unreviewed(self, records: list[Record]) -> None:
        kinds = frozenset(queue.kinds())
        # What a corrected round is worth is known only at its end.
        changed = {id for id, row in self.rounds.items() if kinds.intersection(row.happened)}
        touched = {r.shift for r in records if r.kind in kinds or r.subject in changed}
        for id, shift in self.shifts.items():
            if id in touched:
                with suppress(*UNPLAYABLE):  # `verify` names the event
                    found = queue.Queue.of(id)
                    statuses = {item.status for item in found.items.values() if item.steps}
                    shift.unreviewed, shift.reviewed = len(found.unreviewed), bool(statuses)
                    shift.not_accepted = "not-accepted" in statuses
                    shift.is_timed &= not shift.not_accepted  # its stints count those
