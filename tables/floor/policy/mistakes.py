"""Corrections and rulings, and which of them need a supervisor."""

from collections import Counter

from tables.blackjack import mends
from tables.blackjack.entries import PROTECTIONS, Action, Ruling
from tables.blackjack.felt import Stage
from tables.blackjack.notation import parse_step
from tables.blackjack.refusals import Phrase, Refusal
from tables.blackjack.round import Round
from tables.floor.acts import Act, Origin
from tables.floor.dealt import Dealt
from tables.floor.policy import needs, play
from tables.floor.state import TableState


def correction(state: TableState, act: Act, origin: Origin) -> list[Act]:
    dealt = _last_round(state)
    mend = parse_step(act.entry["play"], state.setup.decimals)
    mended = mends.after(dealt.round, mend).round
    for bet in set(mended.bets) - set(dealt.round.bets):
        play.at_the_table(state, bet)
        if not origin.approver and (refusal := play.outside_limits(state, bet, mended.bets)):
            raise refusal
    if state.setup.approve_corrections:
        needs.approval(origin, Phrase("In this house a supervisor approves every correction."))
    needs.approval(origin, _why_approved(dealt, mended))
    return [act]


def ruling(state: TableState, act: Act, origin: Origin) -> list[Act]:
    name = act.entry["play"].partition("=")[0]
    if name == "shoe-changed" and state.open_round:  # like any new shoe, the dealer's to say
        return [act]
    if name in ("burn", "hold") and not (state.open_round or (state.current and state.on_felt)):
        needs.ready(state, but="no-dealer")
        act = Act(name, act.entry)
    elif name in ("shoe-changed", "reshuffle") and not state.open_round:
        raise Refusal("no-round", "No round is open. Start a new shoe instead.")
    else:
        step = parse_step(act.entry["play"], state.setup.decimals)
        for bet in mends.after(_last_round(state).round, step).round.bets:
            play.at_the_table(state, bet)
    needs.approval(origin, Phrase("A ruling is a supervisor's to make."))
    return [act]


def answer(state: TableState, act: Act, origin: Origin) -> list[Act]:
    call = state.call
    if call is None or call.seq != act.entry["call"] or call.status != "waiting":
        raise Refusal("no-call", "That call has been answered, or play has moved on.")
    if act.entry["approved"] and not (origin.reason or call.reason):
        raise Refusal("reason-needed", "An approval needs a reason.")
    if act.entry["approved"] and origin.staff in (None, state.dealer):
        raise needs.own_act()
    return [act]


def with_approval_of_call(state: TableState, act: Act, origin: Origin) -> Origin:
    call = state.call
    if call is None or (call.seq, call.act, call.status) != (origin.call, act, "approved"):
        raise Refusal("approval-needed", "No supervisor has approved this.")
    return origin._replace(approver=call.approver, reason=call.reason)


def _last_round(state: TableState) -> Dealt:
    needs.open_shift(state)
    if state.suspended:
        needs.ready(state)
    if state.current is None:
        raise Refusal("no-round", "This shift has had no round yet.")
    return state.current


def _why_approved(dealt: Dealt, new: Round) -> Phrase | None:
    old = dealt.round
    if old.is_over:
        return Phrase("The round is over, so a supervisor has to approve.")
    if not old.steps:
        return None
    gone = set(old.marks) - set(new.marks)
    exposed = old.hole_mark in dealt.read and new.hole_mark != old.hole_mark
    if gone & dealt.read or exposed:
        return Phrase("A supervisor has to approve a change to a reader's card.")
    if _rulings(old) != _rulings(new):
        return Phrase("A ruling is a supervisor's to make.")
    if _reopens_a_choice(dealt, new):
        return Phrase("The hole card has been seen, so a supervisor has to approve.")
    return None


def _reopens_a_choice(dealt: Dealt, new: Round) -> bool:
    def changes(*names: str) -> bool:
        return _choices(dealt.round, names) != _choices(new, names)

    stage = new.felt.stage
    raises = changes("double", "split", "surrender", "decline")
    if dealt.turned and (stage is Stage.DECISION or raises):
        return True
    known = dealt.peeked or dealt.turned
    return known and (stage is Stage.INSURANCE or changes(*PROTECTIONS))


def _choices(round: Round, names: tuple[str, ...]) -> Counter[Action]:
    return Counter(e for e in round.entries if isinstance(e, Action) and e.name in names)


def _rulings(round: Round) -> list[Ruling]:
    return [e for e in round.entries if isinstance(e, Ruling) and e.name != "shoe-changed"]
