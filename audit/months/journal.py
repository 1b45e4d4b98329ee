"""A month as the entries of a balanced journal. `journal_formats` writes them to files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from django.utils import translation
from msgspec.structs import replace

from audit.models import Bookkeeping, RevenueAccount
from audit.models.months import ACCOUNTS
from audit.months.bookings import summed
from audit.months.calendar import Month
from audit.months.stored import Adjustment, Books, Host, Posting, TableDay
from tables.models.game import BLACKJACK

_ASSETS = ("cash", "markers", "vouchers", "cashless", "trays", "cage")


class Line(NamedTuple):
    posting: Posting  # for a closed month, with the number that its account had at the close
    name: str  # the account's: the house's own, or else in English
    text: str  # that name, with any venue and game
    label: str  # the account in the reader's language
    number_now: str

    @property
    def amount(self) -> int:
        """A debit, or under 0 a credit."""
        return self.posting.amount


class Entry(NamedTuple):
    """An entry of the journal, whose lines add up to 0."""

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

    @property
    def cost_centres(self) -> list[str]:
        return sorted({line.posting.cost_centre for _entry, line in self.lines()} - {""})


class Coding:
    """The accounts and cost centres that the house now has."""

    def __init__(self) -> None:
        self.numbers = Bookkeeping.current().numbers
        self._rows = {(each.venue_id, each.game): each for each in RevenueAccount.objects.all()}

    def posting(self, account: str, amount: int, host: Host | None, game: str = "") -> Posting:
        """Return a posting, in no entry yet. A game's own account comes before its venue's."""
        venue = host.id if host else None
        keys = [(venue, game), (None, game)] * bool(game) + [(venue, ""), (None, "")]
        rows = [self._rows[key] for key in keys if key in self._rows] if venue or game else []
        own = next((row for row in rows if game and (row.number or row.name)), RevenueAccount())
        return Posting(
            account,
            own.number or self.numbers[account],
            amount,
            part="",
            name=own.name,
            venue=host.name if host else "",
            game=game,
            cost_centre=next((row.cost_centre for row in rows if row.cost_centre), ""),
        )

    def cost(self, account: str, against: str, amount: int, host: Host | None) -> list[Posting]:
        return [self.posting(account, amount, host), self.posting(against, -amount, None)]


def postings(books: Books) -> list[Posting]:
    """Return the month's postings. Each entry balances by itself."""
    if books.journal:
        return books.journal
    return [
        replace(each, part=part, about=about)
        for part, about, own in _entries(books, Coding())
        for each in own
        if each.amount
    ]


def _entries(books: Books, coding: Coding) -> Iterator[tuple[str, str, list[Posting]]]:
    yield "gaming", "", _gaming(books.days, books.hosts, coding)
    for late in books.adjustments:
        about = f"{late.table} shift {late.shift} of {late.day}"
        yield "adjustment", about, _gaming([late], books.hosts, coding)
    yield "tax", "", coding.cost("tax", "tax_due", books.tax.due, None)
    for host in books.hosts:
        yield "tax", host.name, coding.cost("tax", "tax_due", host.tax.due if host.tax else 0, host)
    for host in books.hosts:
        yield "share", host.name, coding.cost("shares", "shares_due", host.earned, host)
    yield (
        "disputes",
        "",
        coding.cost("disputes", "cash", books.total().get("cage_disputes", 0), None),
    )


def _gaming(
    lines: Sequence[TableDay | Adjustment], hosts: list[Host], coding: Coding
) -> list[Posting]:
    """Return an entry, with revenue for each venue and game.

    Suspense takes what an uncounted tray or a changed opener leaves unexplained.
    """
    total = Counter(summed(each.amounts for each in lines))
    total["trays"] += total["opener_variance"]
    entry = [coding.posting(name, total[name], None) for name in _ASSETS]
    places = {table: place for place, host in enumerate(hosts) for table in host.tables}
    wins = Counter[tuple[int, str]]()
    for each in lines:
        wins[places.get(each.table, -1), each.game] += each.amounts.get("win", 0)
    for (place, game), win in sorted(wins.items()):
        entry.append(coding.posting("revenue", -win, hosts[place] if place >= 0 else None, game))
    return [*entry, coding.posting("suspense", -sum(each.amount for each in entry), None)]


def journal_of(month: Month, books: Books, is_closed: bool) -> Journal:
    with translation.override("en"):
        names = {account: str(name) for account, name in ACCOUNTS.items()}
    numbers, entries, every = Bookkeeping.current().numbers, list[Entry](), postings(books)
    names_games = any(each.game not in ("", BLACKJACK) for each in every)

    def line(each: Posting) -> Line:
        name = each.name or names[each.account]
        text = ", ".join(filter(None, [name, each.venue, each.game * names_games]))
        return Line(each, name, text, str(ACCOUNTS[each.account]), numbers[each.account])

    for (kind, about), own in groupby(every, lambda each: (each.part, each.about)):
        number = f"{month.first:%Y%m}-{len(entries) + 1:03}"
        entries.append(Entry(number, kind, about, [*map(line, own)]))
    return Journal(month, is_closed, entries)
