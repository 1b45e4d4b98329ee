"""Changing the house's set-up. Each change and its event commit together."""

from datetime import datetime

from django.db import IntegrityError, models, transaction
from django.db.models import Max
from django.utils import timezone

from tables.blackjack.presets import PRESETS, preset
from tables.blackjack.rules import Rules
from tables.floor import book, states
from tables.floor.acts import Act, Origin
from tables.floor.descriptions import DESCRIPTIONS
from tables.floor.setup import table_data
from tables.models import (
    Chip,
    CodeMap,
    Device,
    House,
    Policy,
    Role,
    RuleSet,
    Staff,
    StaffToken,
    Table,
)
from tables.trail import writer
from tables.trail.records import Data, Head, draft, link

# The trail says that these changed, but never to what.
_PRIVATE = ("name", "username", "number", "password", "pin")


def record(kind: str, entry: Data, by: Staff | None, now: datetime | None = None) -> None:
    book.enter_at_house(Act(kind, entry), Origin(_id(by)), now=now)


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
    record("house", facts, None, now)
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
    _save("rule-set", rule_set, by, now)
    for table in Table.objects.filter(rules__name=name):
        table.rules = rule_set
        save_table(table, by, now)
    return rule_set


@transaction.atomic
def save_table(table: Table, by: Staff | None, now: datetime | None = None) -> None:
    # Written down, or each move of a supervisor's would narrow the range for the next.
    table.lowest_min_bet = min(table.lowest_min_bet or table.min_bet, table.min_bet)
    table.highest_max_bet = max(table.highest_max_bet or 0, table.max_bet)
    before, after = _save("table", table, by, now), table_data(table)
    if before is None:
        first = draft(table.code, Head(), "setup", after, now or timezone.now())
        if not writer.append([link(first._replace(by=_id(by)))]):
            raise IntegrityError(f"The trail already has a table {table.code}.")
    elif states.current(table.code).setup.data != after:
        book.insist(table.code, Act("setup", after), Origin(_id(by)), now)


@transaction.atomic
def save_chip(chip: Chip, by: Staff | None, now: datetime | None = None) -> None:
    _save("chip", chip, by, now)
    for table in Table.objects.select_related("rules"):
        save_table(table, by, now)


@transaction.atomic
def save_code_map(code_map: CodeMap, by: Staff | None, now: datetime | None = None) -> None:
    _save("code-map", code_map, by, now)


@transaction.atomic
def save_staff(staff: Staff, by: Staff | None, now: datetime | None = None) -> None:
    """Save someone. If they may no longer deal, they leave any table where they are dealing."""
    stored = Staff.objects.filter(pk=staff.pk).first()
    before = _save("staff", staff, by, now)
    if stored and (changed := [n for n in _PRIVATE if getattr(stored, n) != getattr(staff, n)]):
        record("staff-details", {"id": staff.pk, "changed": changed}, by, now)
    if before and Role.DEALER in before["roles"] and not staff.holds(Role.DEALER):
        for code in Table.objects.values_list("code", flat=True):
            if states.current(code).dealer == staff.pk:
                book.insist(code, Act("dealer", {"dealer": None}), Origin(_id(by)), now)


@transaction.atomic
def save_device(device: Device, by: Staff | None, now: datetime | None = None) -> None:
    _save("device", device, by, now)


@transaction.atomic
def save_staff_token(token: StaffToken, by: Staff | None, now: datetime | None = None) -> None:
    _save("staff-token", token, by, now)


@transaction.atomic
def save_policy(policy: Policy, by: Staff | None, now: datetime | None = None) -> None:
    _save("policy", policy, by, now)


def _id(staff: Staff | None) -> int | None:
    return staff.pk if staff else None


def _save(kind: str, row: models.Model, by: Staff | None, now: datetime | None) -> Data | None:
    """Save a row and record any change. Gives what the row was before."""
    _, describe = DESCRIPTIONS[kind]
    writer.lock_house()
    stored = type(row)._default_manager.filter(pk=row.pk).first()
    before = describe(stored) if stored else None
    row.save()
    after = describe(row)
    if before != after:
        record(kind, {"id": row.pk, "before": before, "after": after}, by, now)
    return before
