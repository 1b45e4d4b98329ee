"""A month as a balanced journal."""

from collections.abc import Iterator

from django.utils import translation

from audit.core.documents.document import Cell
from audit.core.documents.flat import csv_of
from audit.models import Bookkeeping
from audit.models.months import ACCOUNTS
from audit.months.bookings import Amounts, summed
from audit.months.books import Books, Posting
from audit.months.calendar import Month
from tables.models import House
from tables.wording.money import amount_of

_ASSETS = ("cash", "markers", "vouchers", "cashless", "trays", "cage")
_COLUMNS = (
    "date",
    "entry",
    "account",
    "account_name",
    "about",
    "debit",
    "credit",
    "currency",
    "status",
)


def postings(books: Books) -> list[Posting]:
    """Return the month's postings. Each entry balances by itself."""
    if books.journal:
        return books.journal
    entries = [("gaming", "", _gaming(summed(each.amounts for each in books.days)))]
    entries += [
        ("adjustment", f"{each.table} shift {each.shift} of {each.day}", _gaming(each.amounts))
        for each in books.adjustments
    ]
    entries.append(("tax", "", {"tax": books.tax.due, "tax_due": -books.tax.due}))
    entries += [("share", h.name, {"shares": h.share, "shares_due": -h.share}) for h in books.hosts]
    paid = books.total().get("cage_disputes", 0)
    entries.append(("disputes", "", {"disputes": paid, "cash": -paid}))
    numbers = Bookkeeping.current().numbers
    return [
        Posting(account, numbers[account], amount, part, about)
        for part, about, amounts in entries
        for account, amount in amounts.items()
        if amount
    ]


def _gaming(amounts: Amounts) -> Amounts:
    """Return an entry's lines. Suspense takes what an uncounted tray leaves unexplained."""
    lines = {name: amounts.get(name, 0) for name in _ASSETS} | {"revenue": -amounts.get("win", 0)}
    lines["trays"] += amounts.get("opener_variance", 0)
    return lines | {"suspense": -sum(lines.values())}


def as_csv(month: Month, books: Books, is_closed: bool) -> Iterator[bytes]:
    with translation.override("en"):
        names = {account: str(name) for account, name in ACCOUNTS.items()}
    rest = House.current().currency, "closed" if is_closed else "provisional"
    rows: list[list[Cell]] = [
        [
            *(month.last, each.part, each.number, names[each.account], each.about),
            *(amount_of(max(0, way * each.amount)) for way in (1, -1)),
            *rest,
        ]
        for each in postings(books)
    ]
    return csv_of(_COLUMNS, rows)
