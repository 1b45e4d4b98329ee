"""A round's row in the search tables, from what its events say. No round is replayed."""

import re

from audit.models import Round
from tables.blackjack.entries import Correction
from tables.blackjack.notation import parse_step
from tables.blackjack.settlement import hand_win
from tables.blackjack.spots import MAIN, SIDES, Bet, kind_of
from tables.floor.approvals import CallAnswered
from tables.floor.cards.dealing import CardDealt
from tables.floor.play.rounds import RoundBegun
from tables.records.envelope import Record, Unreadable
from tables.records.payloads import decoded
from tables.records.rounds import PLAY_KINDS, STEP_KINDS, Played, StoredPayout
from tables.wording.labels import HAPPENINGS


def is_about_round(record: Record) -> bool:
    return record.shift is not None and record.subject is not None


def row_for(record: Record, rows: dict[str, Round]) -> Round:
    """Return the row of the round that this event is about.

    A round's first event adds it to `rows`.
    """
    id = record.subject or ""
    if record.kind == RoundBegun.kind:
        rows[id] = Round(
            id=id,
            table=record.stream,
            shift=record.shift or 0,
            first_seq=record.seq,
            began=record.moment,
        )
    if id not in rows:
        raise Unreadable("its round has no beginning")
    return rows[id]


def extend_row(round: Round, record: Record, decimals: int) -> None:
    round.last_seq = record.seq
    if record.kind != CardDealt.kind:  # most are, and a card adds nothing to search by
        _describe(round, record, _bets(record, decimals))
    if record.kind in STEP_KINDS:
        round.status = record.status or "open"
    if record.by and record.by not in round.dealers and record.kind != CallAnswered.kind:
        round.dealers.append(record.by)
    for sign, lines in ((1, record.paid), (-1, record.taken_back)):
        if lines:
            payouts = (line.paid(decimals) for line in StoredPayout.listed(lines))
            round.hand_win += sign * hand_win(payouts)


def _describe(round: Round, record: Record, bets: list[Bet]) -> None:
    round.seats = sorted({*round.seats, *(bet.seat for bet in bets)})
    round.bets += [f"{bet.address}:{bet.amount}" for bet in bets]
    round.amounts = sorted({*round.amounts, *(bet.amount for bet in bets)})
    spots = {"side-bet" if bet.spot in SIDES else kind_of(bet.spot) for bet in bets} - {MAIN}
    round.happened = sorted({*round.happened, *spots, *_happenings(record)})


def _bets(record: Record, decimals: int) -> list[Bet]:
    """Return the bets that an event places or corrects."""
    if record.kind == RoundBegun.kind:
        return RoundBegun.of(record).placed(decimals)
    if record.kind not in STEP_KINDS - PLAY_KINDS:
        return []
    step = parse_step(decoded(record.entry, Played).play, decimals)
    if not isinstance(step, Correction):
        return []
    return (
        [Bet(step.seat, step.amount, step.spot)] if step.seat and step.amount else list(step.bets)
    )


def _happenings(record: Record) -> set[str]:
    words = {record.kind}
    if record.kind in STEP_KINDS:
        words |= set(re.split("[:@=]", decoded(record.entry, Played).play))
        words |= {"void"} if record.status == "void" or "void-seat" in words else set()
    return words & HAPPENINGS.keys()
