"""Recognising a drop that has been booked before, whatever file or form it comes in now."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from django.utils.translation import gettext as _

from audit.core.documents.document import shown
from audit.models import Shift
from tables.floor.tray.cash import DropCounted
from tables.floor.tray.ledger import Ledger
from tables.models import HOUSE_STREAM
from tables.records.envelope import Record, digest_of
from tables.trail import reader
from tables.wording.money import from_stored, money


def digest_of_rows(rows: Iterable[tuple[str, int]]) -> str:
    """The same for the same tables and cash, in any order, format and spelling."""
    return digest_of({"drops": sorted([table, cash] for table, cash in rows)})


def loads_of(digest: str) -> list[Record]:
    return reader.about(HOUSE_STREAM, f"file-{digest}")


def of_file(digest: str) -> list[str]:
    message = _(
        "A file with the same tables and amounts was loaded on {time}. Is this a new count?"
    )
    return [message.format(time=shown(load.moment)) for load in loads_of(digest)[-1:]]


def of_drops(drops: Sequence[tuple[int, int]]) -> list[str]:
    """For each first shift and cash: whether its table had that last time, or on that day."""
    shifts = Shift.objects.in_bulk([shift for shift, _cash in drops])
    counted = Shift.objects.filter(has_drop=True, table__in={s.table for s in shifts.values()})
    last = {each.table: each.pk for each in counted.order_by("table", "-id").distinct("table")}
    that_day: dict[tuple[str, date], set[int]] = defaultdict(set)
    for each in counted.filter(gaming_day__in={s.gaming_day for s in shifts.values()}):
        that_day[each.table, each.gaming_day].add(each.pk)
    booked = {id: _cash_of(id) for id in set(last.values()).union(*that_day.values())}
    message = _("{table} already has a drop of {amount}, for shift {shift}. Is this another box?")
    warnings = []
    for id, cash in drops:
        table, day = shifts[id].table, shifts[id].gaming_day
        earlier = that_day[table, day] | ({last[table]} if table in last else set())
        if cash and (same := [each for each in earlier if cash in booked[each]]):
            warnings.append(message.format(table=table, amount=money(cash), shift=max(same)))
    return warnings


def _cash_of(shift: int) -> set[int | None]:
    """As it was entered, and as it stands after any amendment."""
    ledger = Ledger.of(shift)
    entered = (DropCounted.of(each) for each in ledger.records if each.kind == DropCounted.kind)
    return {ledger.cash, *(from_stored(each.cash) for each in entered)}
