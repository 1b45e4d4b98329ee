"""Shifts that were outside their venue's hours or its licence."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from audit.shifts.stored import ExceptionLine
from tables.floor.hours import TO_COUNT
from tables.floor.snapshots import StateCarried, TableSetUp
from tables.models import Event
from tables.records.envelope import Data, Record
from tables.records.payloads import decoded, encoded

OUTSIDE = "outside"


def outside(opened: Record, closed: Record, rounds: Sequence[datetime]) -> Iterator[Data]:
    """Return a shift's exceptions to its venue's terms, as those stood when it opened."""
    if (terms := setup_at(opened).terms) is None:
        return
    hours = range(int((closed.moment - opened.moment) / timedelta(hours=1)) + 1)
    open_at = [*(opened.moment + timedelta(hours=n) for n in hours), closed.moment]
    found = {
        "hours": [t for t in rounds if not terms.is_open(t)]
        or [t for t in open_at if not terms.is_open(t, TO_COUNT)],
        "licence": [t for t in (opened.moment, *rounds) if not terms.is_licensed(t)],
    }
    nobody = dict.fromkeys(("round", "approver", "reason"))
    for cause, times in found.items():
        if times:
            where = {"seq": opened.seq, "time": min(times).isoformat(), "table": opened.stream}
            what = {"type": OUTSIDE, "kind": OUTSIDE, "entry": {"cause": cause}, "by": opened.by}
            yield encoded(decoded(where | what | nobody, ExceptionLine))


def setup_at(record: Record) -> TableSetUp:
    """Return the set-up that a table had just before this event."""
    telling = Event.objects.filter(
        stream=record.stream, kind__in=(TableSetUp.kind, StateCarried.kind), seq__lt=record.seq
    )
    last = next(telling.order_by("-seq")[:1].records())
    setup = last.entry if last.kind == TableSetUp.kind else StateCarried.of(last).setup
    return TableSetUp.from_stored(setup)
