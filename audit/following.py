"""Bringing the search tables up to date, from what each event says. No round is replayed."""

import logging
import re

from django.db import transaction

from audit import bulk, turns
from audit.disputes.case import PREFIX, Case
from audit.models import Cursor, Dispute, Result, Round, Shift, Slip
from audit.models.search import HAPPENINGS
from tables import prepared
from tables.blackjack.entries import Mend
from tables.blackjack.money import parse_net
from tables.blackjack.notation import parse_step
from tables.blackjack.settlement import ADJUSTMENTS
from tables.blackjack.spots import MAIN, SIDES, Bet, kind_of
from tables.floor.dealt import PLAY_KINDS, STEP_KINDS, UNPLAYABLE, parse_bets
from tables.models import HOUSE_STREAM, House
from tables.models.event import LEDGER_KINDS
from tables.trail.records import Record, Unreadable, decode

logger = logging.getLogger(__name__)

BATCH = 5000
_SLIP_ENDS = ("slip-confirmed", "slip-void")
_LOCK = 0x50495443

# Streams are followed by their own seq, since ids are handed out in one order and committed in
# another.
_NEWS = f"""
    SELECT new.* FROM unnest(%s::text[]) AS code
    LEFT JOIN audit_cursor ON audit_cursor.stream = code,
    LATERAL (
        SELECT stream, seq, body FROM tables_event
        WHERE stream = code AND seq > coalesce(audit_cursor.seq, 0) ORDER BY seq LIMIT {BATCH}
    ) AS new
    LIMIT {BATCH}"""


def catch_up() -> None:
    for streams in turns.of_streams():
        while _take_batch(streams) == BATCH:
            pass


@transaction.atomic
def forget() -> None:
    """Empty the search tables. They fill again from the trail."""
    prepared.run("SELECT true FROM pg_advisory_xact_lock(%s)", [_LOCK])
    for model in (Cursor, Dispute, Result, Round, Shift, Slip):
        model.objects.all().delete()


@transaction.atomic
def _take_batch(streams: list[str]) -> int:
    prepared.run("SELECT true FROM pg_advisory_xact_lock(%s)", [_LOCK])
    news = sorted(prepared.run(_NEWS, [streams]))
    records = []
    for stream, seq, body in news:
        try:
            records.append(decode(body))
        except Unreadable:
            _warn(stream, seq)
    index = _Index(records)
    for record in records:
        try:
            index.take(record)
        except UNPLAYABLE:
            _warn(record.stream, record.seq)
    bulk.insert(Round, index.rounds.values(), replace=True)
    bulk.insert(Shift, index.shifts.values(), replace=True)
    bulk.insert(Slip, index.slips.values(), replace=True)
    ends = {stream: seq for stream, seq, _ in news}
    bulk.insert(Cursor, [Cursor(stream=s, seq=seq) for s, seq in ends.items()], replace=True)
    return len(news)


def _warn(stream: str, seq: int) -> None:
    logger.error("%s event %s is left out of the search. Run `pitbook verify`.", stream, seq)


class _Index:
    """The rows that one batch of events touches."""

    def __init__(self, records: list[Record]) -> None:
        self.house = House.current()
        self.rounds = Round.objects.in_bulk({r.subject for r in records if r.subject})
        moving = (
            r for r in records if r.paid or r.taken_back or r.kind not in PLAY_KINDS or r.status
        )
        self.shifts = Shift.objects.in_bulk({record.shift for record in moving})
        self.slips = Slip.objects.in_bulk(
            {r.entry.get("number") for r in records if r.kind in _SLIP_ENDS}
        )

    def take(self, record: Record) -> None:
        if record.stream == HOUSE_STREAM and (record.subject or "").startswith(PREFIX):
            self._dispute(int((record.subject or "").removeprefix(PREFIX)))
        if record.shift is None:
            return
        if record.kind in LEDGER_KINDS:
            self._paperwork(record, record.shift)
        elif record.subject:
            self._play(record, record.subject, record.shift)

    def _paperwork(self, record: Record, id: int) -> None:
        entry, moment = record.entry, record.moment
        if record.kind == "shift-open" and not entry["training"]:
            day = self.house.gaming_day(moment)
            self.shifts[id] = Shift(id=id, table=record.stream, gaming_day=day, opened=moment)
        if shift := self.shifts.get(id):
            shift.last_fact = record.seq
            shift.closed = moment if record.kind == "shift-close" else shift.closed
            shift.has_drop |= record.kind == "drop"
        if record.kind == "slip":
            total = parse_net(entry["total"], self.house.decimals)
            self.slips[entry["number"]] = Slip(
                entry["number"], record.stream, id, entry["type"], total, moment
            )
        elif record.kind in _SLIP_ENDS:
            self.slips[entry["number"]].status = record.kind.removeprefix("slip-")

    def _play(self, record: Record, id: str, shift_id: int) -> None:
        if record.kind == "round":
            self.rounds[id] = Round(
                id=id,
                table=record.stream,
                shift=shift_id,
                first_seq=record.seq,
                began=record.moment,
            )
        round = self.rounds[id]
        won, counted = round.hand_win, round.status == "settled"
        self._extend(round, record)
        if shift := self.shifts.get(shift_id):
            shift.hand_win += round.hand_win - won
            shift.rounds += (round.status == "settled") - counted

    def _dispute(self, number: int) -> None:
        # Each step writes its own row at once, so this adds only what a rebuild has emptied.
        if not Dispute.objects.filter(pk=number).exists() and (case := Case.find(number)):
            Dispute.objects.bulk_create([case.as_row()], ignore_conflicts=True)

    def _extend(self, round: Round, record: Record) -> None:
        decimals = self.house.decimals
        round.last_seq = record.seq
        if record.kind != "card":  # most are, and a card adds nothing to search by
            _describe(round, record, _bets(record, decimals))
        if record.kind in STEP_KINDS:
            round.status = record.status or "open"
        if record.by and record.by not in round.dealers and record.kind != "answer":
            round.dealers.append(record.by)
        for sign, lines in ((-1, record.paid), (1, record.taken_back)):
            for line in lines or ():
                if line["kind"] not in ADJUSTMENTS:
                    round.hand_win += sign * parse_net(line["net"], decimals)


def _describe(round: Round, record: Record, bets: list[Bet]) -> None:
    round.seats = sorted({*round.seats, *(bet.seat for bet in bets)})
    round.bets += [f"{bet.address}:{bet.amount}" for bet in bets]
    round.amounts = sorted({*round.amounts, *(bet.amount for bet in bets)})
    spots = {"side-bet" if bet.spot in SIDES else kind_of(bet.spot) for bet in bets} - {MAIN}
    round.happened = sorted({*round.happened, *spots, *_happenings(record)})


def _bets(record: Record, decimals: int) -> list[Bet]:
    """Those that an event places or corrects."""
    if record.kind == "round":
        return parse_bets(record.entry["bets"], decimals)
    is_mend = record.kind in ("correction", "ruling")
    step = parse_step(record.entry["play"], decimals) if is_mend else None
    if not isinstance(step, Mend):
        return []
    return (
        [Bet(step.seat, step.amount, step.spot)] if step.seat and step.amount else list(step.bets)
    )


def _happenings(record: Record) -> set[str]:
    if record.kind not in STEP_KINDS:
        return {record.kind} & set(HAPPENINGS)
    words = set(re.split("[:@=]", record.entry["play"])) | {record.kind}
    words |= {"void"} if record.status == "void" or "void-seat" in words else set()
    return words & set(HAPPENINGS)
