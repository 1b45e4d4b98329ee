"""A shift's review queue, folded from its corrections, sign-ins, markers, lone acts and reviews.

The tray cannot catch a dealer who changes the record to match what they paid, so someone with no
part in such a change has to look at it before the shift's report is signed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, Self

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.corrections import RoundCorrected
from tables.floor.mistakes.round_changes import RoundChange
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.patrons.markers import MarkerRepaid
from tables.floor.review import weighing
from tables.floor.shifts.working import DealerChanged, ShiftOpened
from tables.floor.state import TableState
from tables.floor.tray.cash import BoughtIn
from tables.floor.tray.counts import WithChips
from tables.floor.tray.ledger import shift_of
from tables.models import Event, Role
from tables.records import payloads
from tables.records.envelope import Record, decode
from tables.records.payloads import Amount
from tables.wording.labels import label
from tables.wording.money import from_stored, text_money

# With a correction's `alone`, these say why an act is in the queue.
ADDS_UP, NO_PIN, NO_NUMBER, LONE = "adds-up", "no-pin", "no-number", "lone"
_SENTENCES = {
    "accepted": gettext_lazy("Event {event} is accepted"),
    "not-accepted": gettext_lazy("Event {event} is not accepted"),
    "queried": gettext_lazy("Event {event} is queried"),
    "explained": gettext_lazy("Event {event} is explained"),
}
STEPS = tuple(_SENTENCES)
VERDICTS = ("accepted", "not-accepted")  # either ends a review
REVIEWERS = (Role.SUPERVISOR, Role.MANAGER, Role.AUDITOR)


@dataclass
class Item:
    record: Record
    why: str
    worth: int | None  # None for a sign-in
    status: str = "waiting"  # or the last of the STEPS that was taken
    steps: list[Record] = field(default_factory=list)
    # For a correction or a ruling: those of its round that came before it, what the round's
    # changes were worth to each seat, and whether that may still change.
    earlier: list[Record] = field(default_factory=list)
    weight: weighing.Weight | None = None
    is_over: bool = False  # its own worth is over the threshold, with no other added to it

    @property
    def acts(self) -> list[Record]:
        return [*self.earlier, self.record]

    @property
    def loss(self) -> int | None:
        """The loss that its reviewer recorded, if they did."""
        loss = ActReviewed.of(self.steps[-1]).loss if self.steps else None
        return from_stored(loss) if loss else None

    def objection(self, step: str, by: int | None) -> Refusal | None:
        """Return the refusal of this step by this person, or None if they may take it."""
        if self.status in VERDICTS:
            return Refusal("reviewed", "This has been reviewed already.")
        if step == "explained":
            is_asked = self.status in ("queried", "explained")
            return None if is_asked else Refusal("not-queried", "Nobody has queried this.")
        if any(by in (act.by, act.approver) for act in self.acts):
            return Refusal("own-act", "You had a part in this, so someone else has to review it.")
        # An explanation that never comes must not keep a shift unsigned for ever.
        if self.status == "queried" and step != "not-accepted":
            return Refusal("explanation-needed", "This is waiting for a written explanation.")
        if step in VERDICTS and self.weight and self.weight.is_open:
            return Refusal("round-open", "The round is still being played.")
        if step in VERDICTS and self.status == "explained" and by == self.steps[-1].by:
            return preconditions.own_act()
        return None


class ActReviewed(TablePayload):
    """A step in the review of an act. The text of a question or a finding is the event's reason."""

    kind = "review"

    shift: int
    event: int  # the seq of the act
    step: Literal["accepted", "not-accepted", "queried", "explained"]
    loss: Amount | None = None  # what is not accepted is a loss of so much, or else an incident

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        shift_of(state, self.shift)
        item = Queue.of(self.shift).items.get(self.event)
        if item is None:
            raise Refusal("not-for-review", "That event is not up for review.")
        if refusal := item.objection(self.step, sender.staff):
            raise refusal
        if self.loss and self.step != "not-accepted":
            raise Refusal("no-loss", "A loss is recorded only for an act that is not accepted.")
        if self.step != "accepted" and not sender.reason:
            raise Refusal("reason-needed", "Write what you ask, explain or have found.")
        return [self]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def shift_in(self, state: TableState) -> int:
        return self.shift

    def sentence(self) -> str:
        return str(_SENTENCES[self.step]).format(event=self.event)

    def in_brief(self) -> str:
        """Return this step in a few words, for a page that shows its act beside it."""
        if self.loss:
            return _("Not accepted: a loss of {amount}").format(amount=text_money(self.loss))
        if self.step == "not-accepted":
            return _("Not accepted: an incident")
        return label(self.step)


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
    """Return the kinds that a queue is built from: KINDS, and all that a dealer may do alone."""
    lone = (
        name
        for name, kind in payloads.KINDS.items()
        if issubclass(kind, TablePayload) and kind.worth_alone is not TablePayload.worth_alone
    )
    return [*KINDS, *lone]


class Queue:
    def __init__(self, records: Iterable[Record]) -> None:
        self.items: dict[int, Item] = {}  # by seq
        self.worth = 0  # of all the shift's corrections and rulings
        self._by_seat: Counter[str] = Counter()
        self._weighed: list[tuple[Item, dict[str, int]]] = []
        self._changes: dict[int, Item] = {}  # every act that was weighed with its round, by seq
        rounds: dict[str | None, list[Record]] = defaultdict(list)
        reviews = []
        for record in records:
            match payload := TablePayload.of(record):
                case ActReviewed():
                    reviews.append((record, payload))
                case RoundChange(by_round=True):
                    rounds[record.subject].append(record)
                case _:
                    self._queue_event(record, payload)
        for changes in rounds.values():
            self._queue_round(changes)
        for record, review in reviews:
            # What has been reviewed stays, though its round may have been corrected again since.
            if item := self.items.get(review.event) or self._changes.get(review.event):
                self.items[review.event], item.status = item, review.step
                item.steps.append(record)
        self.items = dict(sorted(self.items.items()))

    @classmethod
    def of(cls, shift: int) -> Self:
        return cls.of_each([shift])[shift]

    @classmethod
    def of_each(cls, shifts: Iterable[int]) -> dict[int, Self]:
        records: dict[int, list[Record]] = {shift: [] for shift in shifts}
        events = Event.objects.filter(shift__in=list(records), kind__in=kinds()).order_by("seq")
        for shift, body in events.values_list("shift", "body"):
            records[shift or 0].append(decode(bytes(body)))
        return {shift: cls(own) for shift, own in records.items()}

    @property
    def unreviewed(self) -> list[Item]:
        return [item for item in self.items.values() if item.status not in VERDICTS]

    def _queue_event(self, record: Record, payload: TablePayload) -> None:
        worth = from_stored(record.alone) if record.alone else None
        is_count_that_agrees = (
            isinstance(payload, WithChips) and payload.off_by and not payload.unwitnessed
        )
        if record.alone and not is_count_that_agrees:
            self.items[record.seq] = Item(record, LONE, worth)
        match payload:
            case DealerChanged(unverified=True) | ShiftOpened(unverified=True):
                self.items[record.seq] = Item(record, NO_PIN, worth)
            case BoughtIn(unchecked=True) | MarkerRepaid(unchecked=True):
                self.items[record.seq] = Item(record, NO_NUMBER, from_stored(payload.amount))
            case RoundChange():
                self._queue_old_change(record, payload)

    def _queue_old_change(self, record: Record, change: RoundChange) -> None:
        """Queue an old change, which stores its own worth. Only corrections were added up then."""
        by_seat = change.worth_by_seat()
        worth = sum(by_seat.values())
        self.worth += worth
        if isinstance(change, RoundCorrected) and change.threshold is not None:
            if change.alone:
                self.items[record.seq] = Item(record, change.alone, worth)
            self._add_up(Item(record, ADDS_UP, worth), by_seat, from_stored(change.threshold))

    def _queue_round(self, changes: list[Record]) -> None:
        """Queue a round's corrections and rulings if need be. The last stands for them all."""
        weight = weighing.of_round(changes[-1])
        worth = sum(weight.by_seat.values())
        self.worth += worth
        for place, record in enumerate(changes):
            change = RoundChange.of(record)
            quick = change.alone if isinstance(change, RoundCorrected) else None
            why = quick or (LONE if record.alone else ADDS_UP)
            item = Item(record, why, worth, earlier=changes[:place], weight=weight)
            self._changes[record.seq] = item
            if why != ADDS_UP:
                self.items[record.seq] = item
        threshold = from_stored(change.threshold or "0")
        if worth > threshold:  # even if it is spread over so many seats that none is over
            self.items[record.seq] = item
        self._add_up(item, weight.by_seat, threshold)

    def _add_up(self, item: Item, by_seat: dict[str, int], threshold: int) -> None:
        """Add a change to its seats' totals, and queue all changes of a seat over the threshold."""
        item.is_over = (item.worth or 0) > threshold
        self._by_seat.update(by_seat)
        self._weighed.append((item, by_seat))
        over = {seat for seat in by_seat if self._by_seat[seat] > threshold}
        for earlier, its_seats in self._weighed if over else ():
            if over & its_seats.keys():
                self.items.setdefault(earlier.record.seq, earlier)
