"""A shift's review queue, folded from its corrections, sign-ins, markers, lone acts and reviews.

The tray cannot catch a dealer who changes the record to match what they paid, so someone with no
part in such a change has to look at it before the shift's report is signed.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from django.utils.translation import gettext_lazy

from tables.blackjack.refusals import Refusal
from tables.floor import needs
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.corrections import RoundCorrected
from tables.floor.mistakes.mending import Mending
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.patrons.markers import MarkerRepaid
from tables.floor.shifts.working import DealerChanged, ShiftOpened
from tables.floor.state import TableState
from tables.floor.tray.cash import BoughtIn
from tables.floor.tray.ledger import shift_of
from tables.models import Event, Role
from tables.records import payloads
from tables.records.envelope import Record, decode
from tables.wording.money import from_stored

# With a correction's `alone`, these say why an act is in the queue.
ADDS_UP, NO_PIN, NO_NUMBER, LONE = "adds-up", "no-pin", "no-number", "lone"
_SENTENCES = {
    "accepted": gettext_lazy("Event {event} is accepted"),
    "queried": gettext_lazy("Event {event} is queried"),
    "explained": gettext_lazy("Event {event} is explained"),
}
STEPS = tuple(_SENTENCES)
REVIEWERS = (Role.SUPERVISOR, Role.MANAGER, Role.AUDITOR)


@dataclass
class Item:
    record: Record
    why: str
    worth: int | None  # None for a sign-in
    status: str = "waiting"  # or the last of the STEPS that was taken
    steps: list[Record] = field(default_factory=list)

    def objection(self, step: str, by: int | None) -> Refusal | None:
        """Why this person may not take this step now."""
        if self.status == "accepted":
            return Refusal("reviewed", "This has been accepted already.")
        if step == "explained":
            is_asked = self.status in ("queried", "explained")
            return None if is_asked else Refusal("not-queried", "Nobody has queried this.")
        if by in (self.record.by, self.record.approver):
            return Refusal("own-act", "You had a part in this, so someone else has to review it.")
        if self.status == "queried":
            return Refusal("explanation-needed", "This is waiting for a written explanation.")
        if step == "accepted" and self.status == "explained" and by == self.steps[-1].by:
            return needs.own_act()
        return None


class ActReviewed(TablePayload):
    """A query or an explanation has its text as the event's reason."""

    kind = "review"

    shift: int
    event: int  # the seq of the act
    step: Literal["accepted", "queried", "explained"]

    def check(self, state: TableState, origin: Sender) -> list[TablePayload]:
        shift_of(state, self.shift)
        item = Queue.of(self.shift).items.get(self.event)
        if item is None:
            raise Refusal("not-for-review", "That event is not up for review.")
        if refusal := item.objection(self.step, origin.staff):
            raise refusal
        if self.step != "accepted" and not origin.reason:
            raise Refusal("reason-needed", "Write what you ask or explain.")
        return [self]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def shift_in(self, state: TableState) -> int:
        return self.shift

    def sentence(self) -> str:
        return str(_SENTENCES[self.step]).format(event=self.event)


KINDS = (
    RoundCorrected.kind,
    RulingMade.kind,
    DealerChanged.kind,
    ActReviewed.kind,
    BoughtIn.kind,
    MarkerRepaid.kind,
    ShiftOpened.kind,
)


def kinds() -> list[str]:
    """Those that a queue is folded from: the KINDS, and all that a lone dealer can bring about."""
    lone = (
        name
        for name, kind in payloads.KINDS.items()
        if issubclass(kind, TablePayload) and kind.worth_alone is not TablePayload.worth_alone
    )
    return [*KINDS, *lone]


class Queue:
    def __init__(self) -> None:
        self.items: dict[int, Item] = {}  # by seq
        self.worth = 0  # of all the shift's corrections and rulings
        self._by_seat: Counter[str] = Counter()
        self._corrections: list[tuple[Record, dict[str, int]]] = []

    @classmethod
    def of(cls, shift: int) -> Self:
        return cls.of_each([shift])[shift]

    @classmethod
    def of_each(cls, shifts: Iterable[int]) -> dict[int, Self]:
        queues = {shift: cls() for shift in shifts}
        events = Event.objects.filter(shift__in=list(queues), kind__in=kinds()).order_by("seq")
        for shift, body in events.values_list("shift", "body"):
            queues[shift or 0]._take(decode(bytes(body)))
        return queues

    @property
    def unreviewed(self) -> list[Item]:
        return [item for _seq, item in sorted(self.items.items()) if item.status != "accepted"]

    def _take(self, record: Record) -> None:
        worth = from_stored(record.alone) if record.alone else None
        if record.alone:
            self.items[record.seq] = Item(record, LONE, worth)
        match TablePayload.of(record):
            case DealerChanged(unverified=True) | ShiftOpened(unverified=True):
                self.items[record.seq] = Item(record, NO_PIN, worth)
            case BoughtIn(unchecked=True) | MarkerRepaid(unchecked=True) as marker:
                self.items[record.seq] = Item(record, NO_NUMBER, from_stored(marker.amount))
            case ActReviewed(event=event, step=step) if event in self.items:
                self.items[event].status = step
                self.items[event].steps.append(record)
            case Mending() as mending:
                self.worth += sum(mending.worth_by_seat().values())
                if isinstance(mending, RoundCorrected) and mending.threshold is not None:
                    self._correction(record, mending, from_stored(mending.threshold))

    def _correction(self, record: Record, correction: RoundCorrected, threshold: int) -> None:
        worth = correction.worth_by_seat()
        if correction.alone:
            self.items[record.seq] = Item(record, correction.alone, sum(worth.values()))
        self._by_seat.update(worth)
        self._corrections.append((record, worth))
        over = {seat for seat in worth if self._by_seat[seat] > threshold}
        for earlier, its_worth in self._corrections if over else ():
            if over & its_worth.keys() and earlier.seq not in self.items:
                self.items[earlier.seq] = Item(earlier, ADDS_UP, sum(its_worth.values()))
