"""What the house's stream says of each kind of row. `verify` holds the rows to it."""

import json
from collections.abc import Callable
from typing import Any

from django.db import models

from tables.floor.setup import chip_data, rule_set_data, table_data
from tables.models import Chip, CodeMap, Device, Policy, RuleSet, Staff, StaffToken, Table
from tables.trail.records import Data, digest_of


def _staff_data(staff: Staff) -> Data:
    return {"roles": sorted(staff.roles), "active": staff.is_active}


def _device_data(device: Device) -> Data:
    return {"table": device.table_id, "kind": str(device.kind), "revoked": device.revoked}


def _staff_token_data(token: StaffToken) -> Data:
    return {"staff": token.staff_id, "revoked": token.revoked}


def _table_facts(table: Table) -> Data:
    return {name: value for name, value in table_data(table).items() if name != "chips"}


def _policy_data(policy: Policy) -> Data:
    facts = {field.name: str(getattr(policy, field.name)) for field in Policy._meta.concrete_fields}
    return facts | {"mail_to": len(policy.recipients)}  # addresses could never be erased


DESCRIPTIONS: dict[str, tuple[type[models.Model], Callable[[Any], Data]]] = {
    "staff": (Staff, _staff_data),
    "staff-token": (StaffToken, _staff_token_data),
    "device": (Device, _device_data),
    "table": (Table, _table_facts),
    "rule-set": (RuleSet, rule_set_data),
    "chip": (Chip, lambda chip: chip_data(chip) | {"in_use": chip.in_use}),
    "code-map": (CodeMap, lambda code_map: {"digest": digest_of(code_map.codes)}),
    "policy": (Policy, _policy_data),
}


def changes(before: object, after: object, name: str = "") -> list[str]:
    """What differs between two descriptions of a row, by the names that the trail uses."""
    if isinstance(before, dict) and isinstance(after, dict):
        return [c for key in before | after for c in changes(before.get(key), after.get(key), key)]
    return [] if before == after else [f"{name}: {plain(before)} → {plain(after)}"]


def plain(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
