"""What a month owes in tax and to each host, and what it carries into the next.

A late change to a closed month is worth the difference that it would have made there.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple, Self

from django.db.models import Min

from audit.models import Bookkeeping, ClosedMonth, Shift
from audit.months.calendar import Month
from audit.months.stored import Adjustment, Books, Host, TableDay
from audit.months.tax import Tax
from tables.models import Venue
from tables.records.payloads import decoded

Wins = Counter[str]  # by table


def wins_of(lines: Iterable[TableDay | Adjustment]) -> Wins:
    wins = Wins()
    for each in lines:
        wins[each.table] += each.amounts.get("win", 0)
    return wins


def _at(wins: Wins, tables: Iterable[str]) -> int:
    return sum(wins[table] for table in tables)


class Restated(NamedTuple):
    """A closed month's hosts, its wins as they were last booked, and the change to those."""

    hosts: list[Host]
    booked: Wins
    change: Wins

    def at(self, tables: Iterable[str]) -> tuple[int, int]:
        """Return some tables' win before the change, and after it."""
        before = _at(self.booked, tables)
        return before, before + _at(self.change, tables)

    def correction_for(self, venue: int) -> int:
        spans = ((host, self.at(host.tables)) for host in self.hosts if host.id == venue)
        return sum(host.share_of(now) - host.share_of(was) for host, (was, now) in spans)


def _restated(late: list[Adjustment]) -> Iterator[Restated]:
    def of_month(lines: Iterable[Adjustment], month: Month) -> list[Adjustment]:
        return [each for each in lines if Month.of(each.day) == month]

    for month in {Month.of(each.day) for each in late}:
        closed = decoded(ClosedMonth.objects.get(month=month.first).books, Books)
        later = ClosedMonth.objects.filter(month__gt=month.first)
        lists = decoded(
            [*later.values_list("books__adjustments", flat=True)], list[list[Adjustment]]
        )
        since = of_month((each for own in lists for each in own), month)
        yield Restated(
            closed.hosts, wins_of([*closed.days, *since]), wins_of(of_month(late, month))
        )


class Dues(NamedTuple):
    hosts: list[Host]
    tax: Tax

    @classmethod
    def nothing(cls) -> Self:
        return cls([], Tax(0, 0, 0, []))


class Terms:
    """The house's tax and its hosts' agreements, as they now stand."""

    def __init__(self) -> None:
        self.settings = Bookkeeping.current()
        self.venues = list(Venue.objects.prefetch_related("table_set"))
        self._began: dict[int, date | None] = {}

    def host(self, venue: Venue, month: Month) -> Host:
        """Return a venue's terms in a month, with nothing worked out yet."""
        tables = [table.code for table in venue.table_set.all()]
        facts = venue.name, venue.address, venue.licence, f"{venue.share.normalize():f}"
        host = Host(venue.pk, *facts, tables)
        if (venue.rent or venue.minimum_share) and self._is_running(venue, tables, month):
            host.rent, host.minimum = venue.rent or 0, venue.minimum_share or 0
        return host

    def _is_running(self, venue: Venue, tables: list[str], month: Month) -> bool:
        """Return whether a venue has had its first shift by a month, and is licensed in it."""
        if venue.pk not in self._began:
            own = Shift.objects.filter(table__in=tables)
            self._began[venue.pk] = own.aggregate(first=Min("gaming_day"))["first"]
        began, until = self._began[venue.pk], venue.licensed_until or month.first
        return began is not None and began <= month.last and month.first <= until

    def dues(self, month: Month, own: Wins, late: list[Adjustment], before: Dues) -> Dues:
        """Work out a month from its own wins, its late changes and what the month before left."""
        restated, earlier = list(_restated(late)), {host.id: host for host in before.hosts}
        hosts = [self.host(venue, month) for venue in self.venues]
        rest = {*own, *(table for each in restated for table in (*each.booked, *each.change))}
        left = [before.tax]
        for host in hosts:
            last = earlier.get(host.id)
            host.corrections = sum(each.correction_for(host.id) for each in restated)
            host.carried_in = last.carried_out if last else 0
            earned = host.rent + host.share_of(_at(own, host.tables)) + host.corrections
            host.share = max(0, earned - host.carried_in)
            host.carried_out = max(0, host.carried_in - earned)
            its_last = [last.tax] if last and last.tax else []
            if self.settings.taxes_each_venue:
                host.tax = self._tax(host.tables, own, restated, its_last)
                rest -= {*host.tables}
            else:
                left += its_last
        return Dues(hosts, self._tax([*rest], own, restated, left))

    def _tax(self, tables: list[str], own: Wins, restated: list[Restated], last: list[Tax]) -> Tax:
        carries = self.settings.carries_losses
        carried = sum(each.carried_out if carries else each.overtaxed for each in last)
        corrections = [each.at(tables) for each in restated]
        return Tax.on(_at(own, tables), self.settings.tax_bands, carried, carries, corrections)
