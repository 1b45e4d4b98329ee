"""A shift's chips and cash, folded from the few events that concern them."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from tables.models import Event
from tables.models.event import LEDGER_KINDS
from tables.money import from_stored, net_from_stored
from tables.trail.records import Data, Record, decode

BUY_INS = ("cash", "marker", "voucher", "cashless")


class Count(NamedTuple):
    seq: int
    total: int
    chips: dict[str, int]
    played: int  # what the rounds had brought the tray by then, as the table reckoned it


class Move(NamedTuple):
    """Chips into or out of the tray, other than by play."""

    seq: int
    kind: str  # a kind of buy-in, or fill, credit, repayment or dispute
    amount: int

    @property
    def to_tray(self) -> int:
        return self.amount if self.kind in ("fill", "repayment") else -self.amount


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

    @classmethod
    def of(cls, shift: int) -> Self:
        ledger = cls()
        events = Event.objects.filter(shift=shift, kind__in=LEDGER_KINDS).order_by("seq")
        for body in events.values_list("body", flat=True):
            ledger._take(decode(bytes(body)))
        return ledger

    def _take(self, record: Record) -> None:
        self.records.append(record)
        entry = record.entry
        if entry.get("left"):
            self.left = from_stored(entry["left"])
        match record.kind:
            case "shift-open":
                self.opened, self.opener = record, _count(record)
            case "shift-close":
                self.closed, self.closer = record, _count(record)
            case "count" if count := _count(record):
                self.counts.append(count)
            case "buy-in" | "repayment" | "dispute-payment":
                kind = entry.get("paid_with", record.kind.removesuffix("-payment"))
                self.moves[record.seq] = Move(record.seq, kind, from_stored(entry["amount"]))
            case "slip":
                self.slips[entry["number"]] = record, "waiting"
            case "slip-confirmed" | "slip-void":
                self._slip(entry["number"], record.kind.removeprefix("slip-"))
            case "drop":
                self.cash, self.covers = from_stored(entry["cash"]), entry["shifts"]
            case "amendment":
                self._amend(record)

    def _slip(self, number: int, status: str) -> None:
        slip, _ = self.slips[number]
        self.slips[number] = slip, status
        self.moves.pop(slip.seq, None)
        if status == "confirmed":
            self.moves[slip.seq] = Move(
                slip.seq, slip.entry["type"], from_stored(slip.entry["total"])
            )

    def _amend(self, record: Record) -> None:
        entry, count = record.entry, _count(record)
        if entry["figure"] == "drop":
            self.cash = from_stored(entry["amount"])
        elif entry["figure"] == "entry":
            old = self.moves[entry["event"]]
            self.moves[old.seq] = Move(
                old.seq, entry.get("paid_with", old.kind), from_stored(entry["amount"])
            )
        elif entry["figure"] == "opener" and count and self.opened:
            self.opener = count._replace(seq=self.opened.seq)
        elif count and self.closed:
            self.closer = count._replace(seq=self.closed.seq, played=_played(self.closed.entry))

    def total(self, *kinds: str) -> int:
        return sum(move.amount for move in self.moves.values() if move.kind in kinds)

    @property
    def waiting_slips(self) -> list[int]:
        return [number for number, (_, status) in self.slips.items() if status == "waiting"]

    def expected(self, seq: int, played: int) -> int | None:
        """What the tray should have held at an event, if its opener is known."""
        moved = sum(move.to_tray for move in self.moves.values() if move.seq < seq)
        return self.opener.total + moved + played if self.opener else None


def _played(entry: Data) -> int:
    return net_from_stored(entry.get("played", "0"))


def _count(record: Record) -> Count | None:
    entry = record.entry
    if "chips" not in entry:
        return None
    return Count(record.seq, from_stored(entry["total"]), entry["chips"], _played(entry))


def neighbour(table: str, shift: int, *, later: bool) -> Ledger | None:
    """The ledger of the table's shift just before or after this one."""
    opens = Event.objects.filter(kind="shift-open", stream=table)
    near = (
        opens.filter(shift__gt=shift).order_by("shift")
        if later
        else opens.filter(shift__lt=shift).order_by("-shift")
    )
    found = near.values_list("shift", flat=True).first()
    return Ledger.of(found) if found else None
