"""Bringing the search tables up to date, from what each event says. No round is replayed."""

import logging
from collections.abc import Iterable

from django.db import models, transaction

from audit.models import Cursor, Round, Shift
from tables import prepared
from tables.blackjack.money import parse_net
from tables.blackjack.settlement import ADJUSTMENTS
from tables.floor.dealt import STEP_KINDS, parse_bets
from tables.floor.fold import UNPLAYABLE
from tables.models import House
from tables.trail.records import Record, Unreadable, decode

logger = logging.getLogger(__name__)

BATCH = 5000
_LOCK = 0x50495443

# Streams are followed by their own seq, since ids are handed out in one order and committed in
# another.
_NEWS = f"""
    SELECT new.* FROM tables_table
    LEFT JOIN audit_cursor ON audit_cursor.stream = code,
    LATERAL (
        SELECT stream, seq, body FROM tables_event
        WHERE stream = code AND seq > coalesce(audit_cursor.seq, 0) ORDER BY seq LIMIT {BATCH}
    ) AS new
    LIMIT {BATCH}"""


def catch_up() -> None:
    while _take_batch() == BATCH:
        pass


@transaction.atomic
def _take_batch() -> int:
    prepared.run("SELECT true FROM pg_advisory_xact_lock(%s)", [_LOCK])
    news = sorted(prepared.run(_NEWS, []))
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
    _upsert(Round, index.rounds.values())
    _upsert(Shift, index.shifts.values())
    ends = {stream: seq for stream, seq, _ in news}
    _upsert(Cursor, [Cursor(stream=stream, seq=seq) for stream, seq in ends.items()])
    return len(news)


def _warn(stream: str, seq: int) -> None:
    logger.error("%s event %s is left out of the search. Run `pitbook verify`.", stream, seq)


class _Index:
    """The rows that one batch of events touches."""

    def __init__(self, records: list[Record]) -> None:
        self.house = House.current()
        self.rounds = Round.objects.in_bulk({r.subject for r in records if r.subject})
        self.shifts = Shift.objects.in_bulk({r.shift for r in records if r.kind == "shift-close"})

    def take(self, record: Record) -> None:
        if record.shift is None:
            return
        if record.kind == "shift-open":
            self.shifts[record.shift] = Shift(
                id=record.shift,
                table=record.stream,
                gaming_day=self.house.gaming_day(record.moment),
                opened=record.moment,
            )
        elif record.kind == "shift-close":
            shift = self.shifts[record.shift]
            shift.closed, shift.last_fact = record.moment, record.seq
        elif record.subject:
            if record.kind == "round":
                self.rounds[record.subject] = Round(
                    id=record.subject,
                    table=record.stream,
                    shift=record.shift,
                    first_seq=record.seq,
                    began=record.moment,
                )
            self._extend(self.rounds[record.subject], record)

    def _extend(self, round: Round, record: Record) -> None:
        decimals = self.house.decimals
        round.last_seq = record.seq
        if record.kind == "round":
            bets = parse_bets(record.entry["bets"], decimals)
            round.seats, round.bets = [bet.seat for bet in bets], [bet.amount for bet in bets]
        if record.kind in STEP_KINDS:
            round.status = record.status or "open"
        if record.by and record.by not in round.dealers:
            round.dealers.append(record.by)
        for sign, lines in ((-1, record.paid), (1, record.taken_back)):
            by_the_rules = [line for line in lines or () if line["kind"] not in ADJUSTMENTS]
            round.hand_win += sign * sum(parse_net(line["net"], decimals) for line in by_the_rules)


def _upsert(model: type[models.Model], rows: Iterable[models.Model]) -> None:
    fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    model._default_manager.bulk_create(
        rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields
    )
