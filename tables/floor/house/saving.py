"""Changing the house's set-up. Each change and its event commit together."""

import time
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import IntegrityError, models, transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.blackjack.presets import PRESETS, preset
from tables.blackjack.rules import Rules
from tables.floor import book, states
from tables.floor.house import caps, descriptions
from tables.floor.house.descriptions import RowSaved
from tables.floor.kinds import Sender
from tables.floor.row_facts import Facts
from tables.floor.shifts.working import DealerChanged
from tables.floor.snapshots import TableSetUp
from tables.models import (
    Cap,
    Chip,
    CodeMap,
    Device,
    House,
    Policy,
    Role,
    RuleSet,
    SetUpDue,
    Staff,
    StaffToken,
    Table,
    Venue,
)
from tables.records.envelope import Head, draft, link
from tables.records.payloads import HousePayload
from tables.trail import writer

TIMEOUT = 3  # seconds that a save spends on the tables' streams, before it leaves them to the sweep
_PRIVATE = ("name", "username", "number", "password", "pin", "licence", "licence_until")


class HouseFounded(HousePayload):
    kind = "house"

    currency: str
    decimals: int
    time_zone: str
    day_starts: str
    demo: bool

    def sentence(self) -> str:
        return _("The house was set up")


class StaffDetailsChanged(HousePayload):
    """The trail says which of someone's private details changed, but never to what."""

    kind = "staff-details"

    id: int
    changed: list[str]

    def sentence(self) -> str:
        if self.changed == ["password"]:
            return _("A password was changed")
        return _("Someone's personal details were changed")


@transaction.atomic
def found_house(house: House, now: datetime | None = None) -> None:
    house.save(force_insert=True)
    House.current.cache_clear()
    starts = house.day_starts.isoformat("minutes")
    founded = HouseFounded(house.currency, house.decimals, house.time_zone, starts, house.demo)
    book.enter_at_house(founded, Sender(), now=now)
    save_policy(Policy.usual(house), None, now)
    for chip in Chip.usual(house.decimals):
        save_chip(chip, None, now)
    for name in PRESETS:
        publish_rules(name, preset(name, house.decimals), None, now)


@transaction.atomic
def publish_rules(
    name: str, rules: Rules, by: Staff | None, now: datetime | None = None
) -> RuleSet:
    """Store the next version under this name. Tables on an earlier one move to it."""
    writer.lock_house()
    latest = RuleSet.objects.filter(name=name).aggregate(latest=Max("version"))["latest"]
    rule_set = RuleSet(name=name, version=(latest or 0) + 1, data=rules.as_data())
    _save(descriptions.RuleSetSaved, rule_set, by, now)
    tables = list(Table.objects.filter(rules__name=name))
    for table in tables:
        table.rules = rule_set
        _save(descriptions.TableSaved, table, by, now)
    _tell_afterwards(tables, by, now)
    return rule_set


@transaction.atomic
def save_table(table: Table, by: Staff | None, now: datetime | None = None) -> None:
    if table.game and table.game._state.adding:  # the first table of one of the usual games
        _save(descriptions.GameSaved, table.game, by, now)
    # The manager's limits are stored, or each move by a supervisor would narrow the range.
    table.managers_min_bet = table.managers_min_bet or table.min_bet
    table.managers_max_bet = table.managers_max_bet or table.max_bet
    if _save(descriptions.TableSaved, table, by, now):
        _tell(table, by, now)
        return
    setup = TableSetUp.of_table(table).as_stored()
    first = draft(table.code, Head(), TableSetUp.kind, setup, now or timezone.now())
    if not writer.append([link(first._replace(by=_sender(by).staff))]):
        raise IntegrityError(f"The trail already has a table {table.code}.")


@transaction.atomic
def save_tables(tables: Sequence[Table], by: Staff | None) -> None:
    """Save tables that exist already. Their streams are told after the commit, one at a time."""
    for table in tables:
        _save(descriptions.TableSaved, table, by, None)
    _tell_afterwards(tables, by, None)


@transaction.atomic
def save_chip(chip: Chip, by: Staff | None, now: datetime | None = None) -> None:
    _save(descriptions.ChipSaved, chip, by, now)
    _tell_afterwards(Table.objects.all(), by, now)


@transaction.atomic
def save_venue(venue: Venue, by: Staff | None, now: datetime | None = None) -> None:
    _save(descriptions.VenueSaved, venue, by, now)
    _tell_afterwards(venue.table_set.all(), by, now)


@transaction.atomic
def save_cap(cap: Cap, by: Staff | None, now: datetime | None = None) -> list[Table]:
    """Save a legal cap, and return the tables whose limits it lowered."""
    _save(descriptions.CapSaved, cap, by, now)
    return lower_to_caps(by, now)


def lower_to_caps(by: Staff | None = None, now: datetime | None = None) -> list[Table]:
    """Lower every limit that is over its cap, and return the tables that changed.

    A job calls this too, so that a cap holds from the start of its day.
    """
    if not any(caps.lowered(now)):
        return []
    with transaction.atomic():
        writer.lock_house()
        tables = list(caps.lowered(now))
        for table in tables:
            _save(descriptions.TableSaved, table, by, now)
        _tell_afterwards(tables, by, now)
    return tables


def _tell(table: Table, by: Staff | None, now: datetime | None) -> None:
    """Write a table's set-up into its stream, if it has changed."""
    setup = TableSetUp.of_table(table)
    if TableSetUp.from_stored(states.current(table.code).setup.data) != setup:
        book.enter_or_raise(table.code, setup, _sender(by), now)


def _tell_afterwards(tables: Iterable[Table], by: Staff | None, now: datetime | None) -> None:
    due = [SetUpDue(table=table, by=by) for table in tables]
    SetUpDue.objects.bulk_create(
        due, update_conflicts=True, update_fields=["by"], unique_fields=["table"]
    )
    transaction.on_commit(lambda: tell_tables(TIMEOUT, now), robust=True)


def tell_tables(seconds: float, now: datetime | None = None) -> None:
    """Write waiting set-up changes into the tables' streams, for `seconds` at most.

    Each table has a transaction of its own. The sweep does any that are left.
    """
    deadline = time.monotonic() + seconds
    due = SetUpDue.objects.select_related("table__rules", "by")
    while due.exists() and time.monotonic() < deadline:
        with transaction.atomic():
            writer.lock_house()
            if first := due.first():
                table, by = first.table, first.by
                first.delete()
                _tell(table, by, now)


@transaction.atomic
def save_code_map(code_map: CodeMap, by: Staff | None) -> None:
    _save(descriptions.CodeMapSaved, code_map, by, None)


def save_staff(staff: Staff, by: Staff | None, now: datetime | None = None) -> None:
    save_all_staff([staff], by, now)


@transaction.atomic
def save_all_staff(people: Sequence[Staff], by: Staff | None, now: datetime | None = None) -> None:
    """Save staff in bulk. Those who may no longer deal leave any table where they are dealing."""
    writer.lock_house()
    stored = Staff.objects.in_bulk([staff.pk for staff in people if staff.pk])
    columns = [column.name for column in Staff._meta.fields if not column.primary_key]
    Staff.objects.bulk_create(
        people, update_conflicts=True, update_fields=columns, unique_fields=["id"]
    )
    events: list[HousePayload] = []
    for staff in people:
        was, after = stored.get(staff.pk), descriptions.StaffSaved.facts_of(staff)
        if (before := descriptions.StaffSaved.facts_of(was) if was else None) != after:
            events.append(descriptions.StaffSaved(staff.pk, before, after))
        if was and (changed := [n for n in _PRIVATE if getattr(was, n) != getattr(staff, n)]):
            events.append(StaffDetailsChanged(staff.pk, changed))
    book.enter_all_at_house(events, _sender(by), now=now)
    pairs = [(stored[staff.pk], staff) for staff in people if staff.pk in stored]
    if switched := {staff.pk for was, staff in pairs if was.is_active != staff.is_active}:
        _end_access(switched, by, now)
    leaving = {s.pk for was, s in pairs if Role.DEALER in was.roles and not s.holds(Role.DEALER)}
    for state in states.every() if leaving else ():
        if state.dealer in leaving:
            book.enter_or_raise(state.table, DealerChanged(None), _sender(by), now)


def _end_access(people: set[int], by: Staff | None, now: datetime | None) -> None:
    """Revoke their tokens and sessions, so that none comes back if they are switched on."""
    for token in StaffToken.objects.filter(staff__in=people, revoked=False):
        token.revoked = True
        save_staff_token(token, by, now)
    for session in Session.objects.filter(expire_date__gt=timezone.now()):
        if int(session.get_decoded().get(SESSION_KEY, 0)) in people:
            session.delete()


@transaction.atomic
def save_device(device: Device, by: Staff | None, now: datetime | None = None) -> None:
    _save(descriptions.DeviceSaved, device, by, now)


@transaction.atomic
def save_staff_token(token: StaffToken, by: Staff | None, now: datetime | None = None) -> None:
    _save(descriptions.StaffTokenSaved, token, by, now)


@transaction.atomic
def save_policy(policy: Policy, by: Staff | None, now: datetime | None = None) -> None:
    _save(descriptions.PolicySaved, policy, by, now)


@transaction.atomic
def save_row(
    saved: type[RowSaved[Any]], row: models.Model, by: Staff | None, now: datetime | None = None
) -> None:
    """Save and record a row whose change no table's stream needs."""
    _save(saved, row, by, now)


def _sender(staff: Staff | None) -> Sender:
    return Sender(staff.pk if staff else None)


def _save(
    saved: type[RowSaved[Facts]], row: models.Model, by: Staff | None, now: datetime | None
) -> Facts | None:
    """Save a row and record any change. Return its description before, or None for a new row."""
    writer.lock_house()
    stored = saved.model._default_manager.filter(pk=row.pk).first()
    before = saved.facts_of(stored) if stored else None
    row.save()
    after = saved.facts_of(row)
    if before != after:
        book.enter_at_house(saved(row.pk, before, after), _sender(by), now=now)
    return before
