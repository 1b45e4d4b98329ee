"""A month's books, in the form that is stored when it closes.

A closed month is read for ever, so a field that is added here needs a default.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from audit.months.bookings import Amounts, summed
from audit.months.tax import Tax
from tables.models import Venue
from tables.models.game import BLACKJACK


class TableDay(Struct):
    day: date
    table: str
    amounts: Amounts
    game: str = BLACKJACK


class Adjustment(Struct):
    """What has changed in a closed month's shift since it was booked."""

    day: date  # in that month
    table: str
    amounts: Amounts
    shift: int
    version: int
    game: str = BLACKJACK
    has_net_variance: bool = True


class Host(Struct):
    """A venue's terms in one month, and what they come to."""

    id: int
    name: str
    address: str
    licence: str
    percent: str
    tables: list[str]
    share: int = 0  # what is to be paid, in all
    rent: int = 0
    minimum: int = 0  # of the share of the win
    corrections: int = 0  # to what closed months owed
    carried_in: int = 0  # what had been overpaid
    carried_out: int = 0
    tax: Tax | None = None  # if each venue is taxed by itself

    def share_of(self, win: int) -> int:
        return max(self.minimum, Venue(share=Decimal(self.percent)).share_of(win))

    @property
    def earned(self) -> int:
        """The month's cost to the house. It is under 0 if a correction takes back more."""
        return self.share + self.carried_in - self.carried_out


class Posting(Struct):
    account: str  # one of ACCOUNTS
    number: str  # the house's own
    amount: int  # a debit, or under 0 a credit
    part: str  # which of the journal's entries it belongs to
    about: str = ""
    name: str = ""  # the house's own, for one of its revenue accounts
    venue: str = ""
    game: str = ""
    cost_centre: str = ""


class Books(Struct, dict=True):
    days: list[TableDay]
    adjustments: list[Adjustment]
    hosts: list[Host]
    tax: Tax  # on the tables of no host that has a tax of its own
    journal: list[Posting] = []  # only once it is closed

    @property
    def lines(self) -> list[TableDay | Adjustment]:
        return [*self.days, *self.adjustments]

    @cached_property
    def by_table(self) -> dict[str, Amounts]:
        tables = defaultdict(list)
        for each in self.lines:
            tables[each.table].append(each.amounts)
        return {table: summed(own) for table, own in tables.items()}

    def total(self, tables: Iterable[str] | None = None) -> Amounts:
        codes = self.by_table if tables is None else tables
        return summed(self.by_table.get(code, {}) for code in codes)

    @property
    def tax_due(self) -> int:
        return self.tax.due + sum(host.tax.due for host in self.hosts if host.tax)
