"""Correcting the record of a round, and when that needs a supervisor."""

from collections import Counter

from tables.blackjack import corrections
from tables.blackjack.entries import PROTECTIONS, Action, Ruling
from tables.blackjack.felt import Stage
from tables.blackjack.notation import parse_step
from tables.blackjack.refusals import Phrase
from tables.blackjack.round import Round
from tables.floor import needs
from tables.floor.kinds import Sender, TablePayload
from tables.floor.play.rounds import RoundStep, at_the_table, outside_limits
from tables.floor.state import TableState
from tables.records.envelope import Record
from tables.records.rounds import RecordedRound
from tables.wording.steps import notation_in_words


class RoundCorrected(RoundStep):
    kind = "correction"

    play: str

    def check(self, state: TableState, origin: Sender) -> list[TablePayload]:
        recorded = needs.last_round(state)
        step = parse_step(self.play, state.setup.decimals)
        corrected = corrections.after(recorded.round, step).round
        for bet in set(corrected.bets) - set(recorded.round.bets):
            at_the_table(state, bet)
            if not origin.approver and (refusal := outside_limits(state, bet, corrected.bets)):
                raise refusal
        if state.setup.approve_corrections:
            needs.approval(origin, Phrase("In this house a supervisor approves every correction."))
        needs.approval(origin, _why_approved(recorded, corrected))
        return [self]

    def sentence(self) -> str:
        return notation_in_words(self.play)

    def exception(self, record: Record) -> str:
        return "correction"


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
    if recorded.turned and (stage is Stage.DECISION or raises):
        return True
    known = recorded.peeked or recorded.turned
    return known and (stage is Stage.INSURANCE or changes(*PROTECTIONS))


def _choices(round: Round, names: tuple[str, ...]) -> Counter[Action]:
    return Counter(e for e in round.entries if isinstance(e, Action) and e.name in names)


def _rulings(round: Round) -> list[Ruling]:
    return [e for e in round.entries if isinstance(e, Ruling) and e.name != "shoe-changed"]
