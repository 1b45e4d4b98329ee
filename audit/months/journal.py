"""A month as the entries of a balanced journal. `journal_formats` writes them to files."""

from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.utils import translation

from audit.models import Bookkeeping
from audit.models.months import ACCOUNTS
from audit.months.bookings import Amounts, summed
from audit.months.books import Books, Posting
from audit.months.calendar import Month

_ASSETS = ("cash", "markers", "vouchers", "cashless", "trays", "cage")


class Line(NamedTuple):
    amount: int  # a debit, or under 0 a credit
    name: str  # the account's, in English
    label: str  # and in the reader's language
    number: str  # the house's own. For a closed month, it is the one that it had at the close.
    number_now: str


class Entry(NamedTuple):
    """Its lines add up to 0."""

    number: str  # such as 202701-003, which no other month has
    kind: str
    about: str
    lines: list[Line]


class Journal(NamedTuple):
    month: Month
    is_closed: bool
    entries: list[Entry]

    @property
    def day(self) -> date:
        return self.month.last

    def lines(self) -> list[tuple[Entry, Line]]:
        return [(entry, line) for entry in self.entries for line in entry.lines]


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


def journal_of(month: Month, books: Books, is_closed: bool) -> Journal:
    with translation.override("en"):
        names = {account: str(name) for account, name in ACCOUNTS.items()}
    numbers, entries = Bookkeeping.current().numbers, list[Entry]()
    for (kind, about), own in groupby(postings(books), lambda each: (each.part, each.about)):
        lines = [
            Line(p.amount, names[p.account], str(ACCOUNTS[p.account]), p.number, numbers[p.account])
            for p in own
        ]
        entries.append(Entry(f"{month.first:%Y%m}-{len(entries) + 1:03}", kind, about, lines))
    return Journal(month, is_closed, entries)
