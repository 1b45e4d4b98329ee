"""Gaps in the record: suspending it, resuming it, and declaring one afterwards."""

from typing import Self

import msgspec
from django.utils.translation import gettext as _

from tables.blackjack.shoe import Shoe
from tables.errors import Phrase, Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, Shorthand, TablePayload
from tables.floor.mistakes.rulings import RulingMade
from tables.floor.state import TableState
from tables.floor.tray.ledger import Ledger, Paperwork, shift_of
from tables.models import House
from tables.records.envelope import Record, moment_of
from tables.records.payloads import Amount
from tables.wording.money import from_stored, text_money

_A_GAP = Phrase("A supervisor has to approve a gap in the record.")


class RecordingSuspended(TablePayload):
    kind = "suspend"

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.open_shift(state)
        preconditions.between_rounds(state)
        if state.suspended:
            raise Refusal("no-recording", "Recording is already suspended.")
        preconditions.approval(sender, _A_GAP)
        return [self]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state._replace(suspended=record.when, call=None)

    def worth_alone(self, state: TableState) -> int:
        return 0  # nobody can know yet

    def sentence(self) -> str:
        return _("Suspend recording")


class ResumeRecording(Shorthand):
    kind = "resume"

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        if not state.suspended:
            raise Refusal("recording", "Recording is not suspended.")
        preconditions.approval(sender, _A_GAP)
        return [GapDeclared.since(state.suspended)]

    def sentence(self) -> str:
        return _("Resume recording")


class UnplayedTap(msgspec.Struct):
    play: str
    time: str


class GapDeclared(Paperwork):
    kind = "gap"

    began: str
    ended: str | None = None
    resumes: bool = False  # it ends a suspension, at this event's own time
    abandons: str | None = None  # a round to void if it is still open
    tray_before: Amount | None = None
    tray_after: Amount | None = None
    taps: list[UnplayedTap] = []

    @classmethod
    def since(cls, suspended: str) -> Self:
        return cls(suspended, resumes=True)

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        shift_of(state, self.shift)
        preconditions.approval(sender, _A_GAP)
        is_abandoned = state.open_round and state.open_round.id == self.abandons
        return [RulingMade("void"), self] if is_abandoned else [self]

    def abridged(self) -> Self:
        return msgspec.structs.replace(self, taps=[])

    def effect(self, state: TableState, record: Record) -> TableState:
        return state._replace(
            shoe=state.shoe and Shoe(),
            tags=(),
            on_felt=state.open_round is not None,
            previous_on_felt=False,
            suspended=None if self.resumes else state.suspended,
            call=None,
        )

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.gaps += 1

    def worth_alone(self, state: TableState) -> int:
        if not (self.tray_before and self.tray_after):
            return 0
        return abs(from_stored(self.tray_after) - from_stored(self.tray_before))

    def sentence(self) -> str:
        house, times = House.current(), map(moment_of, filter(None, (self.began, self.ended)))
        span = " \u2013 ".join(house.minute_of(time) for time in times if 1 < time.year < 9999)
        trays = " → ".join(map(text_money, filter(None, (self.tray_before, self.tray_after))))
        gap = _("A gap in the record")
        return ", ".join(filter(None, [f"{gap}: {span}", trays]))

    def exception(self, record: Record) -> str:
        return "gap"
