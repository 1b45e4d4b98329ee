"""The events that describe each row of the set-up. `verify` compares the rows with them.

A new column gets a field of the same name here, whose default is the value that older rows have.
"""

from abc import abstractmethod
from datetime import date
from typing import Any, ClassVar, Generic

from django.db import models
from django.utils.translation import gettext as _
from msgspec import Struct

from tables.floor.hours import VenueTerms
from tables.floor.row_facts import Facts, from_columns
from tables.floor.setup import StoredChip, TableFacts
from tables.models import (
    Cap,
    Chip,
    CodeMap,
    Device,
    Game,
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


class StaffTokenFacts(Struct, omit_defaults=True):
    staff: int
    revoked: bool
    only_imports: str = ""


class StaffTokenSaved(RowSaved[StaffTokenFacts]):
    kind, model = "staff-token", StaffToken

    @staticmethod
    def facts_of(row: StaffToken) -> StaffTokenFacts:
        return StaffTokenFacts(row.staff_id, row.revoked, str(row.only_imports))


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


class GameFacts(Struct):
    edge: str
    rounds_an_hour: int


class GameSaved(RowSaved[GameFacts]):
    kind, model = "game", Game

    @staticmethod
    def facts_of(row: Game) -> GameFacts:
        return from_columns(GameFacts, row)


class VenueFacts(VenueTerms, kw_only=True):
    licence: str
    share: str
    minimum_share: str | None = None
    rent: str | None = None


class VenueSaved(RowSaved[VenueFacts]):
    kind, model = "venue", Venue

    @staticmethod
    def facts_of(row: Venue) -> VenueFacts:
        return VenueFacts.of(row)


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


class CodeMapFacts(Struct, omit_defaults=True):
    digest: str
    unique_codes: bool = False


class CodeMapSaved(RowSaved[CodeMapFacts]):
    kind, model = "code-map", CodeMap

    @staticmethod
    def facts_of(row: CodeMap) -> CodeMapFacts:
        return CodeMapFacts(digest_of(row.codes), row.unique_codes)


class PolicyFacts(Struct, omit_defaults=True):
    """Unlike other events, this one stores amounts in minor units: the oldest as text."""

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
    wage: int | None = None


class PolicySaved(RowSaved[PolicyFacts]):
    kind, model = "policy", Policy

    @staticmethod
    def facts_of(row: Policy) -> PolicyFacts:
        as_text = {n: str(getattr(row, n)) for n in ("id", "dispute_limit", "variance_threshold")}
        mail_to, alert_to = len(row.recipients), len(row.alerted)
        return from_columns(PolicyFacts, row, **as_text, mail_to=mail_to, alert_to=alert_to)
