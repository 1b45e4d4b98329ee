"""The figures of a shift's report, as they are stored.

A stored report never changes, so a figure that is added here needs a default, which is what older
reports show for it. That is nearly always None, "not counted". Amounts are decimal strings.
"""

from typing import Any

from msgspec import Struct

from audit.models import Report
from audit.shifts.tray import as_stated
from tables.records.envelope import Data
from tables.records.payloads import decoded


class Played(Struct, kw_only=True):
    rounds: int
    hands: int
    wagered: str
    hand_win: str


class KindPlayed(Played, kw_only=True):
    kind: str


class SideBetPlayed(Struct):
    spot: str
    wagered: str
    hand_win: str
    theoretical_win: str


class HourPlayed(Played, kw_only=True):
    hour: str


class RoundPlayed(Played, kw_only=True):
    id: str | None
    time: str
    dealer: int | None
    status: str | None  # None if it could not be replayed


class DealerPlayed(Played, kw_only=True):
    dealer: int | None
    seconds: int
    corrections: int
    mispays: int
    mistakes: str
    tray_variance: str | None
    worth: str | None = None  # of the corrections and rulings in their rounds


class DropFigures(Struct, kw_only=True):
    """The figures that are not known until the count room has counted the drop."""

    cash: str | None
    drop: str | None
    win: str | None
    hold: str | None
    drop_variance: str | None
    net_variance: str | None
    gross_drop: str | None = None  # before chips were cashed. In older reports none were.
    not_applicable: list[str] = []  # the figures that are None because they do not exist


class SharedDrop(DropFigures, kw_only=True, rename={"first_day": "from"}):
    shifts: list[int]
    first_day: str


class Covered(Struct):
    """The events that a report was worked out from."""

    first: int
    last: int
    later: list[int]  # paperwork after the close
    hash: str

    @property
    def newest(self) -> int:
        return max([self.last, *self.later])


class CountLine(Struct):
    time: str
    chips: dict[str, int]
    total: str
    expected: str | None
    variance: str | None
    estimated_win: str | None = None  # at a counted table


class SlipLine(Struct):
    number: int
    type: str
    status: str
    total: str


class ExceptionLine(Struct, kw_only=True):
    seq: int
    time: str
    table: str
    round: str | None
    type: str
    kind: str
    entry: Data  # the event's payload, less its longest parts
    by: int | None
    approver: int | None
    reason: str | None
    worth: str | None = None  # of a correction or a ruling


class Mismatch(Struct):
    round: str | None
    cause: str


class Figures(DropFigures, kw_only=True):
    shift: int
    table: str
    gaming_day: str
    opened: str
    closed: str
    currency: str
    events: Covered
    rounds: int
    hands: int
    wagered: str | None
    hand_win: str | None
    opener: str | None
    opener_variance: str | None
    fills: str
    repayments: str
    credits: str
    buy_ins: str
    buy_ins_by_kind: dict[str, str]
    adjustments: str
    adjustments_by_kind: dict[str, str]
    expected_closer: str | None
    closer: str | None
    tray_variance: str | None
    shared_drop: SharedDrop | None  # if there is one, this shift has no drop figures of its own
    counts: list[CountLine]
    slips: list[SlipLine]
    gaps: int
    refusals: int
    by_kind: list[KindPlayed]
    by_dealer: list[DealerPlayed]
    by_hour: list[HourPlayed]
    exceptions: list[ExceptionLine]
    mismatches: list[Mismatch]
    people: list[int]  # who had a part in its paperwork
    theoretical_win: str | None = None
    cash_repayments: str = "0"
    gross_buy_ins: str | None = None
    cashed: str = "0"
    cash_float: str = "0"
    has_terminal: bool = False
    terminal: str | None = None
    terminal_variance: str | None = None
    game: str | None = None  # of a counted table
    estimated_win: str | None = None
    by_side_bet: list[SideBetPlayed] | None = None

    @property
    def dropped(self) -> DropFigures:
        return self.shared_drop or self

    @property
    def lacking(self) -> list[str]:
        """The figures that do not exist for this shift, or for the drop box that it shares."""
        return list(dict.fromkeys([*self.not_applicable, *self.dropped.not_applicable]))


def figures_of(report: Report) -> Figures:
    return decoded(as_stated(report.figures), Figures)


def rounds_of(report: Report) -> list[RoundPlayed]:
    return decoded(report.rounds, list[RoundPlayed])


def part_of(name: str, stored: object) -> Any:
    """Decode one of the figures alone, for a query that leaves the rest in the database."""
    return decoded(stored, Figures.__annotations__[name])
