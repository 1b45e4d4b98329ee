"""Noticing a failover or a restore, and skipping numbers so that none is given out twice."""

from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.floor import book
from tables.floor.kinds import Sender
from tables.models import HOUSE_STREAM, Event, House, Lineage, Staff, Table
from tables.models.event import Events
from tables.records.envelope import Record
from tables.records.payloads import HousePayload
from tables.trail import prepared, writer

BLOCK = 1000
# For each series, the kind of event that takes a number. Its subject ends in that number.
_TAKEN_BY = {"slip": "slip-number", "dispute": "dispute-opened", "marker": "marker-number"}
_ONE_BREAK = timedelta(days=1)  # a loss that is found within this time belongs to the last break
_LINEAGE = """
    SELECT system_identifier || '/' || 'tables_event'::regclass::oid,
        left(pg_walfile_name(pg_current_wal_lsn()), 8)
    FROM pg_control_system()"""
_KNOWN = "SELECT origin, timeline FROM tables_lineage"


class Block(msgspec.Struct):
    first: int
    last: int


class BreakNoticed(HousePayload):
    kind = "break"

    cause: str  # promotion, restore, or loss if only what is missing gave it away
    skipped: dict[str, Block]

    def sentence(self) -> str:
        return {
            "promotion": _("A standby or an earlier copy of the database took over."),
            "restore": _("The database was restored or moved."),
        }.get(self.cause, _("The database has lost entries."))

    def to_check(self) -> list[str]:
        blocks = {name: f"{each.first}\u2013{each.last}" for name, each in self.skipped.items()}
        skipped = _("These numbers are skipped: slips {slip}, disputes {dispute}, shifts {shift}.")
        markers = [_("So are markers {marker}.").format_map(blocks)] if "marker" in blocks else []
        return [
            _("Tablets and readers send again what they had entered. Check each felt and tray."),
            _("Then enter again any fill, credit, dispute, count or shift that is still missing."),
            _("Check recent changes to staff, devices and limits, and anything that was revoked."),
            skipped.format_map(blocks),
            *markers,
            _("A paper slip with a skipped number gets a new one. Write that on it."),
        ]


class BreakChecked(HousePayload):
    kind = "break-checked"

    noticed: int  # the seq of the break

    def sentence(self) -> str:
        return _("The pit has checked for lost entries")


def lineage() -> tuple[str, str]:
    [(origin, timeline)] = prepared.run(_LINEAGE, [])
    return origin, timeline


def notice(*, something_is_lost: bool = False) -> None:
    """Record a break, if this is not the database that it was. Call it before taking a number."""
    origin, timeline = lineage()
    if not something_is_lost and (origin, timeline) in prepared.run(_KNOWN, []):
        return
    with transaction.atomic():
        writer.lock_house()
        known, now = Lineage.objects.first(), timezone.now()
        Lineage.objects.update_or_create(defaults={"origin": origin, "timeline": timeline})
        if known and (known.origin, known.timeline) != (origin, timeline):
            _record("promotion" if known.origin == origin else "restore", now)
        elif something_is_lost and not _of_kind("break").filter(time__gt=now - _ONE_BREAK).exists():
            _record("loss" if known else "restore", now)


def _record(cause: str, now: datetime) -> None:
    if not House.objects.exists():
        return
    # Anything lost came after the house's last event. Skip enough numbers for that time, allowing
    # one a minute for every twenty tables.
    last = Event.objects.filter(stream=HOUSE_STREAM).only("time").latest("seq")
    minutes = max(0, (now - last.time) // timedelta(minutes=1))
    size = BLOCK + minutes * (1 + Table.objects.count() // 20)
    skipped = {name: Block(_used(name) + 1, _used(name) + size) for name in _TAKEN_BY}
    [shifts] = prepared.run(
        "SELECT min(id), max(id) FROM "
        "(SELECT nextval('tables_shift_id') AS id FROM generate_series(1, %s::int8)) AS skipped",
        [size],
    )
    book.enter_at_house(BreakNoticed(cause, skipped | {"shift": Block(*shifts)}), Sender(), now=now)


def next_number(series: str) -> int:
    """Return the next slip, dispute or marker number.

    The caller must hold the house's lock until an event has taken the number.
    """
    notice()
    return _used(series) + 1


def _used(series: str) -> int:
    subject = _of_kind(_TAKEN_BY[series]).values_list("subject", flat=True).first()
    latest = _latest(BreakNoticed)
    block = BreakNoticed.of(latest).skipped.get(series) if latest else None
    skipped = block.last if block else 0
    return max(int(subject.rpartition("-")[2]) if subject else 0, skipped)


def every() -> list[Record]:
    return list(_of_kind(BreakNoticed.kind).reverse().records())


def unchecked() -> Record | None:
    noticed, checked = _latest(BreakNoticed), _latest(BreakChecked)
    is_checked = noticed and checked and BreakChecked.of(checked).noticed == noticed.seq
    return None if is_checked else noticed


@transaction.atomic
def mark_checked(noticed: int, by: Staff) -> None:
    """Record that the pit has checked this break, unless a later one has been noticed since."""
    writer.lock_house()
    if (record := unchecked()) and record.seq == noticed:
        book.enter_at_house(BreakChecked(noticed), Sender(by.pk))


def _of_kind(kind: str) -> Events:
    return Event.objects.filter(stream=HOUSE_STREAM, kind=kind).order_by("-seq")


def _latest(kind: type[HousePayload]) -> Record | None:
    event = _of_kind(kind.kind).first()
    return event.record if event else None
