"""The house's events about its books."""

from django.utils.translation import gettext as _
from msgspec import Struct

from audit.models import Bookkeeping
from tables.floor.house.descriptions import RowSaved
from tables.records.payloads import HousePayload


class MonthClosed(HousePayload):
    kind = "month-closed"

    month: str  # as 2027-01
    digest: str

    def sentence(self) -> str:
        return _("The month {month} was closed").format(month=self.month)


class BookkeepingFacts(Struct):
    tax_bands: list[list[str | int | None]]
    carries_losses: bool
    accounts: dict[str, str]


class BookkeepingSaved(RowSaved[BookkeepingFacts]):
    kind, model = "bookkeeping", Bookkeeping

    @staticmethod
    def facts_of(row: Bookkeeping) -> BookkeepingFacts:
        return BookkeepingFacts([*map(list, row.tax_bands)], row.carries_losses, row.numbers)
