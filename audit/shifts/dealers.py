"""Each dealer's part in a shift."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from audit.shifts.tally import Tally
from audit.shifts.tray import Checked, as_text, less
from tables.blackjack.entries import Ruling
from tables.blackjack.notation import parse_step
from tables.blackjack.rulings import MISPAYS
from tables.blackjack.worth import worth
from tables.floor.kinds import TablePayload
from tables.floor.mistakes.corrections import RoundCorrected
from tables.floor.mistakes.round_changes import RoundChange
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.shifts.gaps import GapDeclared
from tables.floor.shifts.working import DealerChanged, ShiftClosed, ShiftOpened
from tables.floor.tray.counts import TrayCounted
from tables.records.envelope import Data, Record
from tables.records.rounds import RecordedRound

_UNKNOWN = -1  # in a gap, nobody can say who handled the tray


@dataclass
class Part:
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0
    corrections: int = 0
    mispays: int = 0
    mistakes: int = 0  # what they were worth to the house, before any was put right
    tray_variance: int | None = None
    worth: int = 0  # of the corrections and rulings, whoever they favoured
    incidents: list[tuple[str, str | None]] = field(default_factory=list)  # kind and round


class Dealers:
    def __init__(self, opened: Record) -> None:
        self.parts: dict[int | None, Part] = {}
        self._dealer, self._since = ShiftOpened.of(opened).dealer, opened.moment
        self._stretch = opened.seq  # each runs from one count to the next
        self._handlers: dict[int, set[int | None]] = {opened.seq: set()}
        self._worths: dict[str, int] = {}  # of each corrected round, so far

    def of(self, dealer: int | None) -> Part:
        return self.parts.setdefault(dealer, Part())

    def take(
        self,
        record: Record,
        payload: TablePayload,
        before: RecordedRound | None,
        after: RecordedRound | None,
    ) -> None:
        if after:
            self._weigh(payload, after)
        match payload:
            case TablePayload(handles_chips=True):
                self._handlers[self._stretch].add(record.by)
            case GapDeclared():
                self._handlers[self._stretch].add(_UNKNOWN)
            case TrayCounted():
                self._stretch, self._handlers[record.seq] = record.seq, set()
            case DealerChanged(dealer=dealer):
                self._relieve(dealer, record)
            case ShiftClosed():
                self._relieve(None, record)
            case RoundCorrected() if before and after:
                self._correction(before, after)
            case RulingMade(play=play) if before:
                self._ruling(play, before)

    def _weigh(self, payload: TablePayload, after: RecordedRound) -> None:
        if isinstance(payload, RoundChange) and not payload.by_round:
            self.of(after.dealer).worth += sum(payload.worth_by_seat().values())
        elif isinstance(payload, RoundChange) or (after.id in self._worths and not after.is_open):
            whole = sum(worth(after.drafts, after.round).values())
            self.of(after.dealer).worth += whole - self._worths.get(after.id, 0)
            self._worths[after.id] = whole

    def _relieve(self, dealer: int | None, record: Record) -> None:
        if self._dealer:
            self.of(self._dealer).seconds += max(0, (record.moment - self._since).total_seconds())
        self._dealer, self._since = dealer, record.moment

    def _correction(self, before: RecordedRound, after: RecordedRound) -> None:
        part = self.of(after.dealer)
        part.corrections += 1
        part.incidents.append(("correction", after.id))
        if not (before.is_open or after.is_open):
            part.mistakes += before.hand_win - after.hand_win

    def _ruling(self, play: str, before: RecordedRound) -> None:
        part, step = self.of(before.dealer), parse_step(play, before.round.rules.decimals)
        if not (isinstance(step, Ruling) and step.name in MISPAYS):
            return
        if all(earlier.seat != step.seat for earlier in before.round.mispays):
            due = sum(payout.net for payout in before.payouts if payout.seat == step.seat)
            part.mispays += 1
            part.incidents.append(("mispay", before.id))
            part.mistakes += due - (step.amount or 0)

    def is_idle(self, count: int) -> bool:
        """Return whether nobody handled the tray after this count, so that the next replaces it."""
        return not self._handlers.get(count)

    def as_data(self, counts: Sequence[Checked], decimals: int) -> list[Data]:
        standing = [c for c in counts if c in (counts[0], counts[-1]) or not self.is_idle(c.seq)]
        for first, second in pairwise(standing):
            handlers = self._handlers.get(first.seq, set())
            variance = less(second.variance, first.variance)
            if len(handlers) == 1 and _UNKNOWN not in handlers and variance is not None:
                part = self.of(*handlers)
                part.tray_variance = (part.tray_variance or 0) + variance
        return [
            {
                "dealer": dealer,
                **part.tally.as_data(decimals),
                "seconds": round(part.seconds),
                "corrections": part.corrections,
                "mispays": part.mispays,
                "mistakes": as_text(part.mistakes),
                "tray_variance": as_text(part.tray_variance),
                "worth": as_text(part.worth),
            }
            for dealer, part in self.parts.items()
        ]
