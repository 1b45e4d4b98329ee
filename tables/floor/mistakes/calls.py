"""Describing a dealer's call to the supervisor who has to approve it."""

from contextlib import suppress

from django.utils.translation import gettext as _

from tables.blackjack import corrections, story
from tables.blackjack.cards import FACE_DOWN, Card
from tables.blackjack.entries import Correction, Entry, Ruling
from tables.blackjack.notation import parse_step
from tables.blackjack.worth import worth
from tables.floor.hiding import call_fit_to_show
from tables.floor.kinds import TablePayload
from tables.floor.mistakes.corrections import ChangedBet
from tables.floor.mistakes.round_changes import RoundChange, state_to_change
from tables.floor.state import Call, TableState
from tables.records.payloads import describe
from tables.records.rounds import UNPLAYABLE, RecordedRound
from tables.wording.money import money
from tables.wording.steps import in_words, owner


def in_full(call: Call, state: TableState) -> str:
    with suppress(*UNPLAYABLE):
        act = TablePayload.parse(*call.act)
        if isinstance(act, RoundChange):
            recorded = state_to_change(state, act.round).current
            return _in_words(act, recorded) if recorded else act.sentence()
    return describe(call.act.kind, call_fit_to_show(call, state))


def _in_words(act: RoundChange, recorded: RecordedRound) -> str:
    before = recorded.round
    step = parse_step(act.play, before.rules.decimals)
    after = corrections.after(before, step).round
    # A card that a dealer typed is no secret, unless it is the one that lies face down.
    is_hole = recorded.has_a_secret and after.hole_mark == after.steps
    if isinstance(step, Correction) and (changed := ChangedBet.between(before, after)):
        message = "; ".join(bet.sentence() for bet in changed)
    elif isinstance(step, Correction):
        message = _correction(step._replace(entry=FACE_DOWN) if is_hole else step, recorded)
    else:
        message = in_words(
            step._replace(card=None) if is_hole and isinstance(step, Ruling) else step
        )
    # The money of an open round may hang on a hole card that a reader gave.
    is_known = not recorded.has_a_secret or before.felt.hole in (None, FACE_DOWN)
    drafts = (*recorded.drafts, before) if recorded.has_had_a_card else ()
    if is_known and (total := sum(worth(drafts, after).values())):
        message = _("{act}. It is worth {amount}.").format(act=message, amount=money(total))
    return f"{recorded.id}: {message}"


def _correction(step: Correction, recorded: RecordedRound) -> str:
    lines = list(story.lines(recorded.round))
    position = len(lines) if step.name == "undo" else step.position or 0
    if not 1 <= position <= len(lines):
        return in_words(step)
    line = lines[position - 1]
    old: Entry = FACE_DOWN if line.is_hole and recorded.has_a_secret else line.entry
    message = {
        "undo": _("{whose}: take back {old}"),
        "delete": _("{whose}: take back {old}"),
        "insert": _("{whose}: {new} came before {old}"),
    }.get(step.name) or _("{whose}: {old} was really {new}")
    whose = owner(line) if line.seat or isinstance(old, Card) else _("Dealer")
    return message.format(whose=whose, old=in_words(old), new=in_words(step.entry or FACE_DOWN))
