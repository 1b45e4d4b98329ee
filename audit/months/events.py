"""The house's events about its books."""

from django.utils.translation import gettext as _
from msgspec import Struct

from audit.models import Bookkeeping, RevenueAccount
from tables.floor.house.descriptions import RowSaved
from tables.floor.row_facts import from_columns
from tables.records.payloads import HousePayload


class MonthClosed(HousePayload):
    kind = "month-closed"

    month: str  # as 2027-01
    digest: str

    def sentence(self) -> str:
        return _("The month {month} was closed").format(month=self.month)


class BookkeepingFacts(Struct, omit_defaults=True):
    tax_bands: list[list[str | int | None]]
    carries_losses: bool
    accounts: dict[str, str]
    taxes_each_venue: bool = False


class BookkeepingSaved(RowSaved[BookkeepingFacts]):
    kind, model = "bookkeeping", Bookkeeping

    @staticmethod
    def facts_of(row: Bookkeeping) -> BookkeepingFacts:
        bands = [*map(list, row.tax_bands)]
        return from_columns(BookkeepingFacts, row, tax_bands=bands, accounts=row.numbers)


class RevenueAccountFacts(Struct):
    venue: int | None
    game: str
    number: str
    name: str
    cost_centre: str


class RevenueAccountSaved(RowSaved[RevenueAccountFacts]):
    kind, model = "revenue-account", RevenueAccount

    @staticmethod
    def facts_of(row: RevenueAccount) -> RevenueAccountFacts:
        return from_columns(RevenueAccountFacts, row)
