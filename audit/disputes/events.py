"""The kinds of event that a dispute is made of. Their texts are the digests of notes."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from typing import ClassVar

import msgspec
from django.utils.translation import gettext as _

from audit.rounds.public import StoredRound
from tables.errors import Refusal
from tables.models import Policy
from tables.records.envelope import Record
from tables.records.payloads import Amount, HousePayload
from tables.wording.labels import label
from tables.wording.money import amount_of, from_stored, text_money

CAGE = "cage"
MAX_FILE = 10 * 1024 * 1024
MAX_FILES = 30 * 1024 * 1024  # for one dispute, so that its bundle stays within its own limit

Source = tuple[str, int | None]  # a table and its shift, or the cage


@dataclass(eq=False)
class DisputeState:
    """Where a dispute stands after some of its events."""

    round: str = ""
    status: str = "open"
    owed: int = 0
    paid: int = 0
    paid_from: Counter[Source] = field(default_factory=Counter)
    attached: int = 0  # bytes
    parties: set[int | None] = field(default_factory=set)  # who opened or settled it

    @property
    def is_decided(self) -> bool:
        return self.status in ("upheld", "rejected")

    @property
    def unpaid(self) -> int:
        return max(0, self.owed - self.paid)


class DisputePayload(HousePayload):
    @abstractmethod
    def check(self, state: DisputeState, by: int) -> None:
        """Raise a Refusal if this person may not take this step now."""

    @abstractmethod
    def effect(self, state: DisputeState, record: Record) -> None: ...

    @property
    @abstractmethod
    def text(self) -> str | None:
        """Return the digest of the note that goes with it."""


class DisputeOpened(DisputePayload):
    kind = "dispute-opened"

    round: str
    seat: int
    amount: Amount
    claim: str
    due: date
    patron: str | None = None

    def check(self, state: DisputeState, by: int) -> None:
        if StoredRound.find(self.round) is None:
            raise Refusal("no-such-round", "There is no such round.")

    def effect(self, state: DisputeState, record: Record) -> None:
        state.round = self.round
        state.parties.add(record.by)

    def sentence(self) -> str:
        return _("Opened, claiming {amount}").format(amount=text_money(self.amount))

    @property
    def text(self) -> str:
        return self.claim


class Remark(DisputePayload):
    """A note or the like, which may be added to a dispute at any time and changes nothing."""

    note: str

    def check(self, state: DisputeState, by: int) -> None:
        pass

    def effect(self, state: DisputeState, record: Record) -> None:
        pass

    @property
    def text(self) -> str:
        return self.note


class NoteAdded(Remark):
    kind = "dispute-note"

    def sentence(self) -> str:
        return _("A note was added")


class WhatIfAdded(Remark):
    kind = "dispute-what-if"

    supposed: dict[str, str] = {}

    def sentence(self) -> str:
        return _("A what-if was attached")


class FileAttached(DisputePayload):
    kind = "dispute-file"

    file: str  # an Attachment's digest
    size: int
    name: str

    def check(self, state: DisputeState, by: int) -> None:
        if self.size > MAX_FILE or state.attached + self.size > MAX_FILES:
            raise Refusal("too-large", "A file may be 10 MB at most, and a dispute's files 30 MB.")

    def effect(self, state: DisputeState, record: Record) -> None:
        state.attached += self.size

    def sentence(self) -> str:
        return _("A file was attached")

    @property
    def text(self) -> str:
        return self.name


class Verdict(DisputePayload):
    """A decision on a dispute. Its sum is all that the house owes, including what was paid."""

    status: ClassVar[str]

    owed: Amount
    note: str

    def effect(self, state: DisputeState, record: Record) -> None:
        state.status, state.owed = self.status, from_stored(self.owed)

    @property
    def text(self) -> str:
        return self.note


class DisputeSettled(Verdict):
    """A supervisor pays a small claim at once. An auditor still has to decide it."""

    kind, status = "dispute-settled", "settled"

    def check(self, state: DisputeState, by: int) -> None:
        limit, stored = Policy.objects.get().dispute_limit, StoredRound.find(state.round)
        if state.status != "open":
            raise Refusal("not-open", "Only an open dispute can be settled.")
        if not 0 < from_stored(self.owed) <= limit:
            raise Refusal(
                "over-limit", "A supervisor may settle for up to {limit}.", limit=amount_of(limit)
            )
        if stored and by in stored.dealers:
            raise Refusal("own-act", "You dealt in this round, so someone else has to settle it.")

    def effect(self, state: DisputeState, record: Record) -> None:
        super().effect(state, record)
        state.parties.add(record.by)

    def sentence(self) -> str:
        return _("Settled on the spot for {amount}").format(amount=text_money(self.owed))


class Decision(Verdict):
    def check(self, state: DisputeState, by: int) -> None:
        if state.is_decided:
            raise Refusal("decided", "This dispute has been decided.")
        stored = StoredRound.find(state.round)
        if stored and stored.is_open:
            raise Refusal("round-open", "The round is still being played.")
        if by in state.parties | (stored.people if stored else set()):
            raise Refusal("own-act", "You had a part in this, so another auditor has to decide it.")


class DisputeUpheld(Decision):
    kind, status = "dispute-upheld", "upheld"

    def sentence(self) -> str:
        return _("Upheld, with {amount} owed").format(amount=text_money(self.owed))


class DisputeRejected(Decision):
    kind, status = "dispute-rejected", "rejected"

    def check(self, state: DisputeState, by: int) -> None:
        super().check(state, by)
        if from_stored(self.owed):
            raise Refusal("nothing-owed", "Nothing is owed on a dispute that is rejected.")

    def sentence(self) -> str:
        return label(self.status)


class DecisionAmended(Verdict):
    """A decision put right, with a second person. It takes no payment back."""

    kind = "dispute-amended"

    upheld: bool

    def check(self, state: DisputeState, by: int) -> None:
        if not state.is_decided:
            raise Refusal("not-decided", "This dispute has not been decided yet.")
        self.decision.check(DisputeState(state.round, parties=state.parties), by)

    def effect(self, state: DisputeState, record: Record) -> None:
        self.decision.effect(state, record)

    def sentence(self) -> str:
        return _("Amended: {decision}").format(decision=self.decision.sentence())

    @property
    def decision(self) -> Decision:
        return (DisputeUpheld if self.upheld else DisputeRejected)(self.owed, self.note)


class DisputePaid(DisputePayload):
    kind = "dispute-paid"

    amount: Amount
    source: str = msgspec.field(name="from")  # a table's code, or CAGE
    tray_shift: int | None = None

    def check(self, state: DisputeState, by: int) -> None:
        if not state.unpaid:
            raise Refusal("nothing-owed", "Nothing is owed on this dispute.")

    def effect(self, state: DisputeState, record: Record) -> None:
        state.paid += self.net
        state.paid_from[self.source, self.tray_shift] += self.net

    def sentence(self) -> str:
        paid = _("Paid {amount} from {source}")
        return paid.format(amount=text_money(self.amount), source=source_name(self.source))

    @property
    def net(self) -> int:
        """Return what the house paid out by this event."""
        return from_stored(self.amount)

    @property
    def text(self) -> str | None:
        return None


class PaymentTakenBack(DisputePaid, kw_only=True):
    """Some or all of what one shift or the cage paid, with a reason and a second person."""

    kind = "dispute-taken-back"

    note: str
    returned: bool  # the player gave it back. If not, it was recorded and never paid

    def check(self, state: DisputeState, by: int) -> None:
        paid, stored = state.paid_from[self.source, self.tray_shift], StoredRound.find(state.round)
        if not 0 < from_stored(self.amount) <= paid:
            raise Refusal(
                "not-paid", "Up to {paid} of that payment can be taken back.", paid=amount_of(paid)
            )
        if stored and by in stored.dealers:
            raise Refusal("own-act", "You dealt in this round, so someone else has to settle it.")

    def sentence(self) -> str:
        returned = _("The player gave {amount} back to {source}")
        message = returned if self.returned else _("{amount} was never paid from {source}")
        return message.format(amount=text_money(self.amount), source=source_name(self.source))

    @property
    def net(self) -> int:
        return -from_stored(self.amount)

    @property
    def text(self) -> str:
        return self.note


PAYMENT_KINDS = DisputePaid.kind, PaymentTakenBack.kind


def source_name(source: str) -> str:
    return _("the cage") if source == CAGE else source
