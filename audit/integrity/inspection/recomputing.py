"""Working a table's reports out again from a bundle's events, with no database."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from audit.rounds.public import Replayer
from audit.shifts.public import Tally, closing_figures, with_drop
from tables.floor.shifts.working import ShiftOpened
from tables.floor.tray.amendments import FigureAmended
from tables.floor.tray.ledger import Count, Ledger, Paperwork, ledger_kinds
from tables.models import House
from tables.records.envelope import Data, Record
from tables.records.replay import Replay
from tables.wording.money import from_stored


class Mismatch(Exception):
    pass


@dataclass
class _Shift:
    ledger: Ledger = field(default_factory=Ledger)
    tally: Tally = field(default_factory=Tally)
    adjustments: int = 0
    left: str | None = None  # what the shift before closed with, as this one was last told


class Recomputed:
    """It is given one table's events in order. It keeps each shift's paperwork, and no round."""

    def __init__(self) -> None:
        self.shifts: dict[int, _Shift] = defaultdict(_Shift)
        self._replayer, self._paperwork = Replayer(), frozenset(ledger_kinds())

    def take(self, record: Record) -> None:
        if finished := self._replayer.take(record):
            self._count(finished)
        if record.kind == ShiftOpened.kind or (
            record.shift in self.shifts and record.kind in self._paperwork
        ):
            paper, shift = Paperwork.of(record), self.shifts[record.shift or 0]
            paper.book(shift.ledger, record)
            if isinstance(paper, ShiftOpened | FigureAmended) and paper.left:
                shift.left = paper.left

    def finish(self) -> None:
        for replay in self._replayer.unfinished():
            self._count(replay)

    def _count(self, replay: Replay) -> None:
        if replay.mismatch or replay.dealt is None:
            raise Mismatch(f"Round {replay.first.subject} does not replay. {replay.mismatch}")
        if shift := self.shifts.get(replay.first.shift or 0):
            shift.tally.add_round(replay.dealt)
            shift.adjustments += replay.dealt.adjustments

    def opened(self) -> Iterator[tuple[int, Record]]:
        return ((id, each.ledger.opened) for id, each in self.shifts.items() if each.ledger.opened)

    def figures(self, id: int) -> Data:
        """Return a shift's amounts and counts of play, as its report should state them."""
        ledger = self.shifts[id].ledger
        own = {each: self._own(each) for each in ledger.covers or [id]}
        dropped = with_drop(list(own.values()), ledger.cash)
        return own[id] | ({"shared_drop": dropped} if len(own) > 1 else dropped)

    def _own(self, id: int) -> Data:
        shift = self.shifts[id]
        ledger = shift.ledger
        if not (ledger.opened and ledger.closed):
            raise Mismatch(f"Shift {id} is not all there.")
        if shift.left:
            ledger.left = from_stored(shift.left)
            ledger.opener = Count(0, ledger.left, {}, 0) if ledger.handed_on else ledger.opener
        adjustments = shift.adjustments - ledger.total("dispute")
        played = shift.tally.as_data(House.current().decimals)
        return played | closing_figures(ledger, shift.tally.hand_win, adjustments)
