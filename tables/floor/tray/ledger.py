"""A shift's chips and cash, folded from the few events that concern them."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import TablePayload
from tables.floor.state import TableState
from tables.models import Event
from tables.records.envelope import Record
from tables.records.payloads import KINDS

BUY_INS = ("cash", "marker", "voucher", "cashless")
CASH_OUT = "cash-out"
CASH_REPAYMENT = "cash-repayment"  # it goes into the box
# Every kind of Move, and which way it moves chips. A test holds the win and the journal to them.
TO_TRAY = {
    **dict.fromkeys(("fill", "repayment", CASH_OUT), 1),
    **dict.fromkeys((*BUY_INS, "credit", "dispute"), -1),
    CASH_REPAYMENT: 0,
}


class Count(NamedTuple):
    seq: int
    total: int
    chips: dict[str, int]
    played: int  # what the rounds had brought the tray by then, as the table reckoned it


class Move(NamedTuple):
    """Chips into or out of the tray, other than by play."""

    seq: int
    kind: str  # one of TO_TRAY
    amount: int
    marker: int | None = None  # its number, if it has one

    @property
    def to_tray(self) -> int:
        return TO_TRAY[self.kind] * self.amount


class Paperwork(TablePayload, kw_only=True):
    """A kind of event that a shift's ledger is folded from. Some come after the shift's close."""

    shift: int | None = None  # None is the one that is open

    @abstractmethod
    def book(self, ledger: "Ledger", record: Record) -> None:
        """Enter this event in its shift's ledger."""

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def shift_in(self, state: TableState) -> int | None:
        return self.shift or state.shift


def ledger_kinds() -> list[str]:
    return [name for name, kind in KINDS.items() if issubclass(kind, Paperwork)]


@dataclass
class Ledger:
    records: list[Record] = field(default_factory=list)
    opened: Record | None = None
    closed: Record | None = None
    left: int | None = None  # what the shift before closed with
    opener: Count | None = None
    closer: Count | None = None
    counts: list[Count] = field(default_factory=list)  # in the middle of the shift
    moves: dict[int, Move] = field(default_factory=dict)  # by seq
    slips: dict[int, tuple[Record, str]] = field(default_factory=dict)  # by number, with status
    cash: int | None = None  # as the count room found it
    covers: list[int] = field(default_factory=list)  # the shifts that share that cash
    training: bool = False
    handed_on: bool = False  # nobody counted its opener, so that is the last closer
    played: int = 0  # what the rounds had brought the tray at the close, as the table reckoned it
    gaps: int = 0
    cash_float: int = 0  # what the box began with
    has_terminal: bool = False
    terminal: int | None = None  # its own total
    game: str | None = None  # at a counted table, where nobody knows what play brought the tray

    @classmethod
    def of(cls, shift: int) -> Self:
        """Return a shift's ledger, with any amendment to it or to the closer before it."""
        ledger = cls._folded(shift)
        if ledger.opened is None:
            return ledger
        before = _next_to(ledger.opened.stream, shift, later=False)
        if closer := cls._folded(before).closer if before else None:
            ledger.left = closer.total
            if ledger.handed_on:
                ledger.opener = closer._replace(seq=ledger.opened.seq, played=0)
        return ledger

    @classmethod
    def _folded(cls, shift: int) -> Self:
        ledger = cls()
        events = Event.objects.filter(shift=shift, kind__in=ledger_kinds()).order_by("seq")
        for record in events.records():
            ledger.records.append(record)
            Paperwork.of(record).book(ledger, record)
        return ledger

    def total(self, *kinds: str) -> int:
        return sum(move.amount for move in self.moves.values() if move.kind in kinds)

    @property
    def chips_counted(self) -> set[str]:
        """The value of each chip in its counts. The house may have changed its chips since."""
        counts = self.opener, *self.counts, self.closer
        return {value for count in counts if count for value in count.chips}

    @property
    def waiting_slips(self) -> list[int]:
        return [number for number, (_, status) in self.slips.items() if status == "waiting"]

    def expected(self, seq: int, played: int) -> int | None:
        """Return what the tray should have held at an event, or None if nobody can know."""
        if self.opener is None or self.game:
            return None
        return self.opener.total + sum(move.to_tray for move in self._moves_before(seq)) + played

    def estimated_win(self, count: Count) -> int | None:
        """Return the win up to a count, with the recorded buy-ins in the place of the drop."""
        moved = (move.to_tray for move in self._moves_before(count.seq) if move.kind != "dispute")
        return count.total - self.opener.total - sum(moved) if self.opener else None

    def _moves_before(self, seq: int) -> list[Move]:
        at_close = self.closed and seq >= self.closed.seq  # the closer includes moves entered late
        return [move for move in self.moves.values() if at_close or move.seq < seq]


def shift_of(state: TableState, shift: int | None) -> Ledger:
    """Return the ledger of one of this table's shifts. None means the open one."""
    found = Ledger.of(shift or preconditions.open_shift(state))
    if found.opened is None or found.opened.stream != state.table:
        raise Refusal("no-such-shift", "This table has had no shift {shift}.", shift=shift)
    return found


def neighbour(table: str, shift: int, *, later: bool) -> Ledger | None:
    """Return the ledger of the table's shift just before or after this one."""
    found = _next_to(table, shift, later=later)
    return Ledger.of(found) if found else None


def _next_to(table: str, shift: int, *, later: bool) -> int | None:
    opens = Event.objects.filter(kind="shift-open", stream=table)
    near = (
        opens.filter(shift__gt=shift).order_by("shift")
        if later
        else opens.filter(shift__lt=shift).order_by("-shift")
    )
    return near.values_list("shift", flat=True).first()
