"""What the house's stream says of each kind of row. `verify` holds the rows to it.

A column that is added gets a field here, whose default is what rows written before it have.
"""

import json
from abc import abstractmethod
from datetime import date
from typing import Any, ClassVar, Generic, TypeVar

from django.db import models
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import asdict

from tables.floor.hours import VenueTerms
from tables.floor.setup import StoredChip, TableFacts
from tables.models import (
    Cap,
    Chip,
    CodeMap,
    Device,
    Policy,
    RuleSet,
    Staff,
    StaffToken,
    SystemToken,
    Table,
    Venue,
)
from tables.records.envelope import digest_of
from tables.records.payloads import KINDS, HousePayload
from tables.records.rule_sets import StoredRuleSet
from tables.wording.money import stored

Facts = TypeVar("Facts", bound=Struct)


class RowSaved(HousePayload, Generic[Facts]):
    model: ClassVar[type[models.Model]]

    id: int | str
    before: Facts | None  # None for a new row
    after: Facts

    @staticmethod
    @abstractmethod
    def facts_of(row: Any) -> Facts: ...

    def sentence(self) -> str:
        message = _("Changed: {what} {id}") if self.before else _("Added: {what} {id}")
        return message.format(what=self.model._meta.verbose_name, id=self.id)


def described() -> list[type[RowSaved[Any]]]:
    return [kind for kind in KINDS.values() if issubclass(kind, RowSaved)]


class StaffFacts(Struct, omit_defaults=True):
    roles: list[str]
    active: bool
    venues: list[int] = []


class StaffSaved(RowSaved[StaffFacts]):
    kind, model = "staff", Staff

    @staticmethod
    def facts_of(row: Staff) -> StaffFacts:
        return StaffFacts(sorted(map(str, row.roles)), row.is_active, sorted(row.venues))


class StaffTokenFacts(Struct):
    staff: int
    revoked: bool


class StaffTokenSaved(RowSaved[StaffTokenFacts]):
    kind, model = "staff-token", StaffToken

    @staticmethod
    def facts_of(row: StaffToken) -> StaffTokenFacts:
        return StaffTokenFacts(row.staff_id, row.revoked)


class SystemTokenFacts(Struct):
    revoked: bool


class SystemTokenSaved(RowSaved[SystemTokenFacts]):
    kind, model = "system-token", SystemToken

    @staticmethod
    def facts_of(row: SystemToken) -> SystemTokenFacts:
        return SystemTokenFacts(row.revoked)


class DeviceFacts(Struct):
    table: str
    kind: str
    revoked: bool


class DeviceSaved(RowSaved[DeviceFacts]):
    kind, model = "device", Device

    @staticmethod
    def facts_of(row: Device) -> DeviceFacts:
        return DeviceFacts(row.table_id, str(row.kind), row.revoked)


class TableSaved(RowSaved[TableFacts]):
    kind, model = "table", Table

    @staticmethod
    def facts_of(row: Table) -> TableFacts:
        return TableFacts.of_row(row)


class VenueFacts(VenueTerms, kw_only=True):
    licence: str
    share: str


class VenueSaved(RowSaved[VenueFacts]):
    kind, model = "venue", Venue

    @staticmethod
    def facts_of(row: Venue) -> VenueFacts:
        terms = asdict(VenueTerms.of(row))
        return VenueFacts(**terms, licence=row.licence, share=f"{row.share:.2f}")


class CapFacts(Struct):
    venue: int | None
    since: date
    stake: str | None
    win: str | None


class CapSaved(RowSaved[CapFacts]):
    kind, model = "cap", Cap

    @staticmethod
    def facts_of(row: Cap) -> CapFacts:
        stake, win = (stored(amount) if amount else None for amount in (row.stake, row.win))
        return CapFacts(row.venue_id, row.since, stake, win)


class RuleSetSaved(RowSaved[StoredRuleSet]):
    kind, model = "rule-set", RuleSet

    @staticmethod
    def facts_of(row: RuleSet) -> StoredRuleSet:
        return StoredRuleSet(row.name, row.version, row.data)


class ChipFacts(StoredChip):
    in_use: bool


class ChipSaved(RowSaved[ChipFacts]):
    kind, model = "chip", Chip

    @staticmethod
    def facts_of(row: Chip) -> ChipFacts:
        return ChipFacts(stored(row.value), row.colour, row.in_use)


class CodeMapFacts(Struct):
    digest: str


class CodeMapSaved(RowSaved[CodeMapFacts]):
    kind, model = "code-map", CodeMap

    @staticmethod
    def facts_of(row: CodeMap) -> CodeMapFacts:
        return CodeMapFacts(digest_of(row.codes))


class PolicyFacts(Struct, omit_defaults=True):
    """Format 1 has these as text, with amounts in minor units."""

    id: str
    dispute_limit: str
    variance_threshold: str
    swing_starts: str
    night_starts: str
    mail_to: int  # how many, since the addresses themselves could never be erased
    mail_at: str
    review_threshold: int | None = None
    alert_to: int = 0
    cash_rules: str = ""
    identify_from: int | None = None
    case_above: int | None = None
    no_credit: bool = False
    rating_edge: str | None = None
    comp_share: int | None = None
    retention_years: int | None = None


class PolicySaved(RowSaved[PolicyFacts]):
    kind, model = "policy", Policy

    @staticmethod
    def facts_of(row: Policy) -> PolicyFacts:
        return PolicyFacts(
            id=str(row.id),
            dispute_limit=str(row.dispute_limit),
            variance_threshold=str(row.variance_threshold),
            swing_starts=str(row.swing_starts),
            night_starts=str(row.night_starts),
            mail_to=len(row.recipients),
            mail_at=str(row.mail_at),
            review_threshold=row.review_threshold,
            alert_to=len(row.alerted),
            cash_rules=str(row.cash_rules),
            identify_from=row.identify_from,
            case_above=row.case_above,
            no_credit=row.no_credit,
            rating_edge=None if row.rating_edge is None else f"{row.rating_edge:.2f}",
            comp_share=row.comp_share,
            retention_years=row.retention_years,
        )


def changes(before: object, after: object, name: str = "") -> list[str]:
    """What differs between two descriptions of a row, by the names that the trail uses."""
    if isinstance(before, dict) and isinstance(after, dict):
        return [c for key in before | after for c in changes(before.get(key), after.get(key), key)]
    return [] if before == after else [f"{name}: {plain(before)} → {plain(after)}"]


def plain(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
