"""Filling a trail quickly: real events, decided by the book and loaded in bulk."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta
from typing import TYPE_CHECKING
from uuid import uuid4

from django.db import connection
from django.utils import timezone

from benchmarks import scripts
from tables.records.envelope import Link, link

if TYPE_CHECKING:
    from tables.floor.state import TableState

_COPY = "COPY tables_event (stream, seq, kind, shift, subject, time, key, body, hash) FROM STDIN"


def deal(table: str, rounds: int) -> None:
    """Add five-seat rounds to a table's open shift."""
    from tables.floor import states

    store(links(states.current(table), rounds, timezone.now() - timedelta(hours=8)))


def links(
    state: "TableState", rounds: int, now: datetime, key: Callable[[], object] = uuid4
) -> Iterator[Link]:
    from casino.demo.history import act_for
    from tables.floor import book
    from tables.floor.kinds import Sender

    rounds += state.rounds
    for call in scripts.calls(state.dealt_by.rules, state.table):
        if state.rounds == rounds and not state.open_round:
            return
        now += timedelta(seconds=1.9)
        tapped = now.replace(microsecond=now.microsecond // 1000 * 1000) - timedelta(seconds=0.02)
        sender = Sender(device=1, device_time=tapped, key=str(key()), request=b"request")
        new, (state, _, _) = book.decide(state, act_for(call), sender, now)
        yield from new


def store(links: Iterable[Link]) -> None:
    from tables.trail import writer

    rows = [writer.columns(each) for each in links]
    with connection.cursor() as cursor, cursor.copy(_COPY) as copy:
        for row in rows:
            copy.write_row(row)


def require_report(table: str) -> None:
    from audit.models import Report

    if not Report.objects.filter(table=table, figures__rounds__gte=600).exists():
        raise SystemExit("The long shift was not reconciled.")


def copy_shift(model: list[Link], table: str, earlier: timedelta) -> None:
    """Give a table's open shift these events under fresh hashes, and change the shift."""
    from tables.floor import book
    from tables.floor.kinds import Sender
    from tables.floor.shifts.working import ChangeShift

    store(_copies(model, table, earlier))
    book.enter_or_raise(table, ChangeShift(), Sender())


def _copies(model: list[Link], table: str, earlier: timedelta) -> Iterator[Link]:
    from tables.floor import states
    from tables.records.envelope import moment_of, timestamp

    state, subject = states.current(table), None
    head = state.head
    for record in (each.record for each in model):
        subject = f"{table}-{head.seq + 1}" if record.kind == "round" else subject
        new = link(
            record._replace(
                stream=table,
                seq=head.seq + 1,
                prev=head.hash.hex(),
                time=timestamp(record.moment - earlier),
                device_time=record.device_time
                and timestamp(moment_of(record.device_time) - earlier),
                shift=state.shift,
                subject=record.subject and subject,
                key=record.key and hashlib.md5(head.hash).hexdigest(),
                entry=record.entry | {"shift": state.shift}
                if record.kind == "carry"
                else record.entry,
            )
        )
        head = new.head
        yield new


def settle() -> None:
    """Do the jobs, however long they take."""
    from audit.core import indexing
    from audit.integrity.tasks import seal
    from audit.models import Job
    from audit.shifts.tasks import reconcile_what_is_due

    indexing.catch_up()
    reconcile_what_is_due()
    seal()
    if Job.objects.exclude(error="").exists():
        raise SystemExit("A job failed.")
