"""Each dealer's part in a shift."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from audit.reports.tally import Tally
from audit.reports.tray import Checked, less, text
from tables.blackjack.entries import Ruling
from tables.blackjack.notation import parse_step
from tables.blackjack.rulings import MISPAYS
from tables.floor.dealt import PLAY_KINDS, Dealt
from tables.trail.records import Data, Record

_UNKNOWN = -1  # in a gap, nobody can say who handled the tray


@dataclass
class Part:
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0
    corrections: int = 0
    mispays: int = 0
    mistakes: int = 0  # what they were worth to the house, before any was put right
    tray_variance: int | None = None


class Dealers:
    def __init__(self, opened: Record) -> None:
        self.parts: dict[int | None, Part] = {}
        self._dealer, self._since = opened.entry["dealer"], opened.moment
        self._stretch = opened.seq  # each runs from one count to the next
        self._handlers: dict[int, set[int | None]] = {opened.seq: set()}

    def of(self, dealer: int | None) -> Part:
        return self.parts.setdefault(dealer, Part())

    def take(self, record: Record, before: Dealt | None, after: Dealt | None) -> None:
        kind = record.kind
        if kind in PLAY_KINDS or kind in ("buy-in", "gap"):
            self._handlers[self._stretch].add(_UNKNOWN if kind == "gap" else record.by)
        elif kind == "count":
            self._stretch, self._handlers[record.seq] = record.seq, set()
        elif kind in ("dealer", "shift-close"):
            if self._dealer:
                self.of(self._dealer).seconds += max(
                    0, (record.moment - self._since).total_seconds()
                )
            self._dealer, self._since = record.entry.get("dealer"), record.moment
        elif before and after:
            self._mistake(record, before, after)

    def _mistake(self, record: Record, before: Dealt, after: Dealt) -> None:
        part = self.of(after.dealer)
        step = parse_step(record.entry["play"], after.round.rules.decimals)
        if record.kind == "correction":
            part.corrections += 1
            if not (before.is_open or after.is_open):
                part.mistakes += before.hand_win - after.hand_win
        elif isinstance(step, Ruling) and step.name in MISPAYS:
            is_news = all(earlier.seat != step.seat for earlier in before.round.mispays)
            if is_news:
                due = sum(p.net for p in before.payouts if p.seat == step.seat)
                part.mispays += 1
                part.mistakes += due - (step.amount or 0)

    def is_idle(self, count: int) -> bool:
        """Whether nobody handled the tray between this count and the next, which so replaces it."""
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
                "mistakes": text(part.mistakes),
                "tray_variance": text(part.tray_variance),
            }
            for dealer, part in self.parts.items()
        ]
