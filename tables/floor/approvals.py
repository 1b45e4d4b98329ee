"""What becomes of an act that does not go straight through: a refusal, or a call to the pit."""

from typing import Self

import msgspec
from django.utils.translation import gettext as _

from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Consequence, Sender, TablePayload
from tables.floor.state import Call, TableState
from tables.records.envelope import Data, Record, Unreadable
from tables.records.payloads import QuotedAct, decoded, describe, encoded
from tables.records.rounds import STEP_KINDS
from tables.wording.messages import message_of


class StoredPhrase(msgspec.Struct):
    template: str
    values: dict[str, str | int | None]
    amounts: list[str]  # which of the values are money


class StoredRefusal(msgspec.Struct, omit_defaults=True):
    code: str
    detail: str
    phrase: StoredPhrase | None = None


class ActRefused(Consequence):
    """An act that was refused. The refusal's fields are stored side by side with the act's."""

    kind = "refusal"

    attempt: QuotedAct
    why: StoredRefusal

    @classmethod
    def because(cls, refusal: Refusal, act: TablePayload) -> Self:
        attempt = QuotedAct(act.kind, act.abridged().as_stored())
        return cls(attempt, decoded(refusal.as_data(), StoredRefusal))

    @classmethod
    def from_stored(cls, stored: Data) -> Self:
        own = {"attempt", *StoredRefusal.__struct_fields__}
        asked = {name: value for name, value in stored.items() if name not in own}
        attempt = QuotedAct(decoded(stored.get("attempt"), str), asked)
        return cls(attempt, decoded(stored, StoredRefusal))

    def as_stored(self) -> Data:
        return {"attempt": self.attempt.kind, **self.attempt.entry, **encoded(self.why)}

    def refusal(self) -> Refusal:
        try:
            refusal = Refusal.from_data(encoded(self.why))
            message_of(refusal)
        except (LookupError, ValueError, ArithmeticError):  # a template that its values do not fit
            raise Unreadable("its refusal cannot be put into words") from None
        return refusal

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def sentence(self) -> str:
        attempt, why = describe(*self.attempt), message_of(self.refusal())
        return _("Refused: {attempt}. {why}").format(attempt=attempt, why=why)

    def exception(self, record: Record) -> str:
        return "refusal"

    def is_about_round(self, after: TableState) -> bool:
        return _concerns_round(self.attempt.kind, after)


class SupervisorCalled(Consequence):
    kind = "call"

    asked_kind: str = msgspec.field(name="kind")
    asked: Data = msgspec.field(name="entry")

    def effect(self, state: TableState, record: Record) -> TableState:
        act = QuotedAct(self.asked_kind, self.asked)
        return state._replace(call=Call(record.seq, act, record.reason))

    def sentence(self) -> str:
        return _("Approval asked for: {act}").format(act=describe(self.asked_kind, self.asked))

    def is_about_round(self, after: TableState) -> bool:
        return _concerns_round(self.asked_kind, after)


def _concerns_round(asked_kind: str, state: TableState) -> bool:
    # A card too many belongs with the round that it followed.
    return state.open_round is not None or (state.shift is not None and asked_kind in STEP_KINDS)


class CallAnswered(TablePayload):
    kind = "answer"
    joins_open_round = True

    call: int
    approved: bool

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        call = state.call
        if call is None or call.seq != self.call or call.status != "waiting":
            raise Refusal("no-call", "That call has been answered, or play has moved on.")
        if self.approved and not (sender.reason or call.reason):
            raise Refusal("reason-needed", "An approval needs a reason.")
        if self.approved and sender.staff in (None, state.dealer):
            raise preconditions.own_act()
        return [self]

    def effect(self, state: TableState, record: Record) -> TableState:
        if state.call is None:
            raise Unreadable("it answers no call")
        status = "approved" if self.approved else "declined"
        reason = record.reason or state.call.reason
        return state._replace(
            call=state.call._replace(status=status, approver=record.by, reason=reason)
        )

    def sentence(self) -> str:
        return _("Approved") if self.approved else _("Declined")


def with_approval_of_call(state: TableState, act: TablePayload, sender: Sender) -> Sender:
    """Return the sender with its call's approver. Refuse an act that the call did not cover."""
    call = state.call
    is_approved = call and (call.seq, call.status) == (sender.call, "approved")
    if not (call and is_approved and TablePayload.parse(*call.act) == act):
        raise Refusal("approval-needed", "No supervisor has approved this.")
    return sender._replace(approver=call.approver, reason=call.reason)
