"""Changing the house's set-up. Each change and its event commit together."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

from django.db import IntegrityError, models, transaction
from django.db.models import Max
from django.utils import timezone

from tables.blackjack.presets import PRESETS, preset
from tables.blackjack.rules import Rules
from tables.floor import book, states
from tables.floor.acts import Act, Origin
from tables.floor.setup import chip_data, rule_set_data, table_data
from tables.models import Chip, CodeMap, Device, House, Role, RuleSet, Staff, StaffToken, Table
from tables.models.table import rules_digest
from tables.trail import writer
from tables.trail.records import Data, Head, draft, link

Row = TypeVar("Row", bound=models.Model)


def staff_data(staff: Staff) -> Data:
    return {"roles": sorted(staff.roles), "active": staff.is_active}


def device_data(device: Device) -> Data:
    return {"table": device.table_id, "kind": str(device.kind), "revoked": device.revoked}


def staff_token_data(token: StaffToken) -> Data:
    return {"staff": token.staff_id, "revoked": token.revoked}


@transaction.atomic
def found_house(house: House, now: datetime | None = None) -> None:
    house.save(force_insert=True)
    House.current.cache_clear()
    facts = {
        "currency": house.currency,
        "decimals": house.decimals,
        "time_zone": house.time_zone,
        "day_starts": house.day_starts.isoformat("minutes"),
        "demo": house.demo,
    }
    writer.append_to_house("house", facts, None, now)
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
    _save("rule-set", rule_set, rule_set_data, by, now)
    for table in Table.objects.filter(rules__name=name):
        table.rules = rule_set
        save_table(table, by, now)
    return rule_set


@transaction.atomic
def save_table(table: Table, by: Staff | None, now: datetime | None = None) -> None:
    # Written down, or each move of a supervisor's would narrow the range for the next.
    table.lowest_min_bet = min(table.lowest_min_bet or table.min_bet, table.min_bet)
    table.highest_max_bet = max(table.highest_max_bet or 0, table.max_bet)
    before, after = _save("table", table, table_data, by, now)
    if before is None:
        first = draft(table.code, Head(), "setup", after, now or timezone.now())
        if not writer.append([link(first._replace(by=_id(by)))]):
            raise IntegrityError(f"The trail already has a table {table.code}.")
    elif states.current(table.code).setup.data != after:
        book.insist(table.code, Act("setup", after), Origin(_id(by)), now)


@transaction.atomic
def save_chip(chip: Chip, by: Staff | None, now: datetime | None = None) -> None:
    _save("chip", chip, lambda chip: chip_data(chip) | {"in_use": chip.in_use}, by, now)
    for table in Table.objects.select_related("rules"):
        save_table(table, by, now)


@transaction.atomic
def save_code_map(code_map: CodeMap, by: Staff | None, now: datetime | None = None) -> None:
    _save("code-map", code_map, lambda row: {"digest": rules_digest(row.codes)}, by, now)


@transaction.atomic
def save_staff(staff: Staff, by: Staff | None, now: datetime | None = None) -> None:
    """Save someone. If they may no longer deal, they leave any table where they are dealing."""
    before, _ = _save("staff", staff, staff_data, by, now)
    if before and Role.DEALER in before["roles"] and not staff.holds(Role.DEALER):
        for code in Table.objects.values_list("code", flat=True):
            if states.current(code).dealer == staff.pk:
                book.insist(code, Act("dealer", {"dealer": None}), Origin(_id(by)), now)


@transaction.atomic
def save_device(device: Device, by: Staff | None, now: datetime | None = None) -> None:
    _save("device", device, device_data, by, now)


@transaction.atomic
def save_staff_token(token: StaffToken, by: Staff | None, now: datetime | None = None) -> None:
    _save("staff-token", token, staff_token_data, by, now)


def _id(staff: Staff | None) -> int | None:
    return staff.pk if staff else None


def _save(
    kind: str, row: Row, describe: Callable[[Row], Data], by: Staff | None, now: datetime | None
) -> tuple[Data | None, Data]:
    writer.lock_house()
    stored = type(row)._default_manager.filter(pk=row.pk).first()
    before = describe(stored) if stored else None
    row.save()
    after = describe(row)
    if before != after:
        writer.append_to_house(kind, {"id": row.pk, "before": before, "after": after}, by, now)
    return before, after
