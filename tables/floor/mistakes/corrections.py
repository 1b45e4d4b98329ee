"""Correcting the record of a round, and when that needs a supervisor."""

from collections import Counter
from datetime import timedelta
from typing import Self

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack import corrections
from tables.blackjack.entries import PROTECTIONS, Action, Ruling
from tables.blackjack.felt import Stage
from tables.blackjack.hindsight import adds_stake
from tables.blackjack.notation import parse_step
from tables.blackjack.round import Round
from tables.errors import Phrase
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.round_changes import RoundChange
from tables.floor.play import owed
from tables.floor.play.rounds import at_the_table, outside_limits
from tables.floor.state import TableState
from tables.records.envelope import Record, moment_of
from tables.records.payloads import Amount
from tables.records.rounds import QUICK_UNDO, RecordedRound
from tables.wording.money import stored, text_money
from tables.wording.steps import place

QUICKLY = timedelta(seconds=10)


class ChangedBet(msgspec.Struct):
    seat: int
    spot: str
    old: Amount
    new: Amount

    @classmethod
    def between(cls, before: Round, after: Round) -> list[Self]:
        old, new = (
            Counter({(bet.seat, bet.spot): bet.amount for bet in round.bets})
            for round in (before, after)
        )
        return [
            cls(*where, stored(old[where]), stored(new[where]))
            for where in sorted(old | new)
            if old[where] != new[where]
        ]

    def sentence(self) -> str:
        return _("Change the bet on seat {seat} from {old} to {new}").format(
            seat=place(self.seat, self.spot), old=text_money(self.old), new=text_money(self.new)
        )


class RoundCorrected(RoundChange):
    kind = "correction"

    # Why it is reviewed, if the dealer did it alone: QUICK_UNDO, or in old events "stake".
    alone: str | None = None
    changed_bets: list[ChangedBet] | None = None  # so that a reviewer sees what each bet was
    retypes: int | None = None  # which of the cards that a reader owes it puts right

    def check_round(self, state: TableState, sender: Sender) -> list[TablePayload]:
        recorded = preconditions.last_round(state)
        step = parse_step(self.play, state.setup.decimals)
        corrected = corrections.after(recorded.round, step).round
        for bet in set(corrected.bets) - set(recorded.round.bets):
            at_the_table(state, bet)
            if not sender.approver and (refusal := outside_limits(state, bet, corrected.bets)):
                raise refusal
        alone = None if sender.approver else self._done_alone(state, recorded, corrected, sender)
        changed = ChangedBet.between(recorded.round, corrected) or None
        event = replace(self, alone=alone, changed_bets=changed, typed=False, retypes=None)
        if state.setup.reads:
            event.typed = owed.adds_card(step, recorded)
            event.retypes = owed.replaced_by(state, step, recorded)
        return [event]

    def effect(self, state: TableState, record: Record) -> TableState:
        if self.typed:
            state = owed.after_inserting(state)
        elif self.retypes is not None:
            state = owed.after_retyping(state, self.retypes, self.play.rpartition("=")[2])
        return super().effect(state, record)

    def _done_alone(
        self, state: TableState, recorded: RecordedRound, corrected: Round, sender: Sender
    ) -> str | None:
        """Refuse a correction that needs a supervisor. Return QUICK_UNDO if it is one."""
        if state.setup.approve_corrections:
            preconditions.approval(
                sender, Phrase("In this house a supervisor approves every correction.")
            )
        if why := _why_approved(recorded, corrected):
            is_own = self.play == "undo" and self.round is None
            if is_own and state.setup.quick_undo and _may_be_undone_at_once(recorded, sender):
                return QUICK_UNDO
            preconditions.approval(sender, why)
        if recorded.has_had_a_card and corrected.bets != recorded.round.bets:
            why = Phrase("A card is out, so a supervisor approves a change of bet.")
            preconditions.approval(sender, why)
        # A forgotten stand may pass a double on to the next hand, but it adds none.
        is_stand = self.play.startswith("insert@") and self.play.endswith("=stand")
        if not is_stand and adds_stake(recorded.drafts, recorded.round, corrected):
            why = Phrase("A later card has been seen, so a supervisor approves this stake.")
            preconditions.approval(sender, why)
        return None

    def sentence(self) -> str:
        return "; ".join(bet.sentence() for bet in self.changed_bets or ()) or super().sentence()

    def exception(self, record: Record) -> str:
        return "correction"


def _may_be_undone_at_once(recorded: RecordedRound, sender: Sender) -> bool:
    last = recorded.last
    if last is None or last.kind != "card" or recorded.step in recorded.read:
        return False
    if recorded.undone_alone or sender.received is None:
        return False
    # Taps that waited out an outage are timed by the tablet that they waited in.
    if last.device_time and sender.device_time and last.device == sender.device:
        return timedelta(0) <= sender.device_time - moment_of(last.device_time) <= QUICKLY
    return sender.received - moment_of(last.time) <= QUICKLY


def _why_approved(recorded: RecordedRound, new: Round) -> Phrase | None:
    old = recorded.round
    if old.is_over:
        return Phrase("The round is over, so a supervisor has to approve.")
    if not old.steps:
        return None
    gone = set(old.marks) - set(new.marks)
    exposed = old.hole_mark in recorded.read and new.hole_mark != old.hole_mark
    if gone & recorded.read or exposed:
        return Phrase("A supervisor has to approve a change to a reader's card.")
    if _rulings(old) != _rulings(new):
        return Phrase("A ruling is a supervisor's to make.")
    if _reopens_a_choice(recorded, new):
        return Phrase("The hole card has been seen, so a supervisor has to approve.")
    return None


def _reopens_a_choice(recorded: RecordedRound, new: Round) -> bool:
    def changes(*names: str) -> bool:
        return _choices(recorded.round, names) != _choices(new, names)

    stage = new.felt.stage
    raises = changes("double", "split", "surrender", "decline")
    if recorded.turned and (stage in (Stage.DECISION, Stage.SUIT) or raises):
        return True
    known = recorded.peeked or recorded.turned
    return known and (stage is Stage.INSURANCE or changes(*PROTECTIONS))


def _choices(round: Round, names: tuple[str, ...]) -> Counter[Action]:
    return Counter(e for e in round.entries if isinstance(e, Action) and e.name in names)


def _rulings(round: Round) -> list[Ruling]:
    return [e for e in round.entries if isinstance(e, Ruling) and e.name != "shoe-changed"]
