"""A round's row in the search tables, from what its events say. No round is replayed."""

import re
from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from msgspec import msgpack

from audit.models import Round
from tables.blackjack.entries import Correction
from tables.blackjack.notation import parse_step
from tables.blackjack.settlement import Payout, hand_win
from tables.blackjack.spots import MAIN, SIDES, Bet, kind_of
from tables.floor.approvals import CallAnswered
from tables.floor.cards.dealing import CardDealt
from tables.floor.play.rounds import RoundBegun
from tables.models import House
from tables.records.envelope import Record, Unreadable
from tables.records.payloads import decoded
from tables.records.rounds import PLAY_KINDS, STEP_KINDS, Played, StoredPayout
from tables.trail import prepared, reader
from tables.wording.labels import HAPPENINGS

_PAYOUTS = msgpack.Decoder(list[Payout])
_NONE_YET = msgpack.encode([])
# Django reads rows as text, which takes three times as long.
_OF_SHIFT = """SELECT id, began, dealers[1], status, payouts FROM audit_round
    WHERE shift = %s::bigint ORDER BY first_seq"""


class FinishedRound(NamedTuple):
    id: str
    began: datetime
    dealer: int | None  # who began it
    status: str
    payouts: list[Payout]


def finished_in(shift: int) -> list[FinishedRound]:
    """Return a shift's settled and void rounds, in order."""
    rows = prepared.run(_OF_SHIFT, [shift])
    if any(row[-1] is None for row in rows):
        again = _made_again(list(Round.objects.filter(shift=shift).order_by("first_seq")))
        rows = [(r.id, r.began, next(iter(r.dealers), None), r.status, r.payouts) for r in again]
    return [
        FinishedRound(id, began, dealer, status, _PAYOUTS.decode(payouts or _NONE_YET))
        for id, began, dealer, status, payouts in rows
        if status != "open"
    ]


def _made_again(old: list[Round]) -> Iterable[Round]:
    """Make one shift's rows from the events that they cover, without saving them."""
    ids, rows, decimals = {row.id for row in old}, dict[str, Round](), House.current().decimals
    links = reader.links(old[0].table, old[0].first_seq, max(r.last_seq for r in old))
    for record in (link.record for link in links):
        if is_about_round(record) and record.subject in ids:
            extend_row(row_for(record, rows), record, decimals)
    return rows.values()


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
            payouts=_NONE_YET,
        )
    if id not in rows:
        raise Unreadable("its round has no beginning")
    return rows[id]


def extend_row(round: Round, record: Record, decimals: int) -> None:
    round.last_seq = record.seq
    if record.kind != CardDealt.kind:  # most are, and a card adds nothing to search by
        if bets := _bets(record, decimals):
            _add_bets(round, bets)
        if happened := _happenings(record):
            round.happened = sorted({*round.happened, *happened})
    if record.kind in STEP_KINDS:
        round.status = record.status or "open"
    if record.by and record.by not in round.dealers and record.kind != CallAnswered.kind:
        round.dealers.append(record.by)
    if record.paid or record.taken_back:
        paid, gone = (
            [line.paid(decimals) for line in StoredPayout.listed(lines)]
            for lines in (record.paid, record.taken_back)
        )
        if round.payouts is not None:
            kept = [line for line in _PAYOUTS.decode(round.payouts) if line not in gone]
            try:
                round.payouts = msgpack.encode(kept + paid)
            except OverflowError:
                raise Unreadable("it has a number that is too large") from None
        round.hand_win += hand_win(paid) - hand_win(gone)


def _add_bets(round: Round, bets: list[Bet]) -> None:
    round.seats = sorted({*round.seats, *(bet.seat for bet in bets)})
    round.bets += [f"{bet.address}:{bet.amount}" for bet in bets]
    round.amounts = sorted({*round.amounts, *(bet.amount for bet in bets)})
    spots = {"side-bet" if bet.spot in SIDES else kind_of(bet.spot) for bet in bets} - {MAIN}
    round.happened = sorted({*round.happened, *spots})


def _bets(record: Record, decimals: int) -> list[Bet]:
    """Return the bets that an event places or corrects."""
    if record.kind == RoundBegun.kind:
        return RoundBegun.of(record).placed(decimals)
    if record.kind in PLAY_KINDS or record.kind not in STEP_KINDS:
        return []
    step = parse_step(decoded(record.entry, Played).play, decimals)
    if not isinstance(step, Correction):
        return []
    return (
        [Bet(step.seat, step.amount, step.spot)] if step.seat and step.amount else list(step.bets)
    )


def _happenings(record: Record) -> set[str]:
    if record.kind not in STEP_KINDS:
        return {record.kind} & HAPPENINGS.keys()
    return _of_step(record.kind, decoded(record.entry, Played).play, record.status)


@lru_cache(1024)
def _of_step(kind: str, play: str, status: str | None) -> set[str]:
    words = {kind, *re.split("[:@=]", play)}
    words |= {"void"} if status == "void" or "void-seat" in words else set()
    return words & HAPPENINGS.keys()
