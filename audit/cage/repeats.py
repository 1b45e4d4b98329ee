"""Recognising a drop that has been booked before, whatever file or form it comes in now."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date

from django.utils.translation import gettext as _

from audit.core.documents.document import shown
from audit.models import Shift
from tables.floor.tray.amendments import FigureAmended
from tables.floor.tray.boxes import BoxSplit
from tables.floor.tray.cash import DropCounted
from tables.floor.tray.ledger import Ledger, Paperwork
from tables.models import HOUSE_STREAM, Event
from tables.records.envelope import digest_of
from tables.trail import reader
from tables.wording.money import money


def digest_of_rows(rows: Iterable[tuple[str, int]]) -> str:
    """Return a digest of a file's tables and cash, whatever their order, format and spelling."""
    return digest_of({"drops": sorted([table, cash] for table, cash in rows)})


def of_file(digest: str) -> list[str]:
    """Return a warning if a file with this digest has been loaded."""
    loads = reader.about(HOUSE_STREAM, f"file-{digest}")
    message = _(
        "A file with the same tables and amounts was loaded on {time}. Is this a new count?"
    )
    return [message.format(time=shown(load.moment)) for load in loads[-1:]]


def of_drops(drops: Sequence[tuple[int, int]]) -> list[str]:
    """Return a warning for each first shift and cash that its table had last time, or that day."""
    shifts = Shift.objects.in_bulk([shift for shift, _cash in drops])
    counted = Shift.objects.filter(has_drop=True, table__in={s.table for s in shifts.values()})
    last = {each.table: each.pk for each in counted.order_by("table", "-id").distinct("table")}
    that_day: dict[tuple[str, date], set[int]] = defaultdict(set)
    for each in counted.filter(gaming_day__in={s.gaming_day for s in shifts.values()}):
        that_day[each.table, each.gaming_day].add(each.pk)
    booked = cash_of(set(last.values()).union(*that_day.values()))
    message = _("{table} already has a drop of {amount}, for shift {shift}. Is this another box?")
    warnings = []
    for id, cash in drops:
        table, day = shifts[id].table, shifts[id].gaming_day
        earlier = that_day[table, day] | ({last[table]} if table in last else set())
        if cash and (same := [each for each in earlier if cash in booked.get(each, ())]):
            warnings.append(message.format(table=table, amount=money(cash), shift=max(same)))
    return warnings


def cash_of(shifts: Collection[int]) -> dict[int, set[int | None]]:
    """Return the cash of those shifts that have their drop, as it was entered and as amended."""
    kinds = DropCounted.kind, FigureAmended.kind, BoxSplit.kind
    events = Event.objects.filter(shift__in=shifts, kind__in=kinds)
    cash = defaultdict[int, set[int | None]](set)
    for record in events.records():
        if record.shift and record.entry.get("figure", "drop") == "drop":
            Paperwork.of(record).book(ledger := Ledger(), record)
            cash[record.shift].add(ledger.cash)
    return dict(cash)
