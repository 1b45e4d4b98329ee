"""A month's books: as they stand while it is open, or as they were stored when it closed.

A closed month is read for ever, so a field that is added here needs a default.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cached_property

from django.db.models import Max, Min, Q, QuerySet, Sum
from msgspec import Struct

from audit.disputes.events import CAGE, PAYMENT_KINDS, DisputePaid
from audit.disputes.public import dispute_number
from audit.models import Bookkeeping, ClosedMonth, Dispute, Report, Result
from audit.months import bookings
from audit.months.bookings import Amounts, Booking, summed
from audit.months.calendar import Month
from audit.months.tax import Tax
from tables.models import HOUSE_STREAM, Event, House, Venue
from tables.models.game import BLACKJACK
from tables.records.envelope import decode
from tables.records.payloads import decoded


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
    id: int
    name: str
    address: str
    licence: str
    percent: str
    tables: list[str]
    share: int


class Posting(Struct):
    account: str  # one of ACCOUNTS
    number: str  # the house's own
    amount: int  # a debit, or under 0 a credit
    part: str  # which of the journal's entries it belongs to
    about: str = ""


class Books(Struct, dict=True):
    days: list[TableDay]
    adjustments: list[Adjustment]
    hosts: list[Host]
    tax: Tax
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


def of(month: Month) -> Books:
    if (
        stored := ClosedMonth.objects.filter(month=month.first)
        .values_list("books", flat=True)
        .first()
    ):
        return decoded(stored, Books)
    settings, late = Bookkeeping.current(), list(_adjustments(month))
    books = Books([*_days(month)], late, [], Tax(0, 0, 0, []))
    for venue in Venue.objects.prefetch_related("table_set"):
        tables = [table.code for table in venue.table_set.all()]
        share = venue.share_of(books.total(tables).get("win", 0))
        facts = venue.name, venue.address, venue.licence, f"{venue.share.normalize():f}"
        books.hosts.append(Host(venue.pk, *facts, tables, share))
    carried = _carried_into(month) if settings.carries_losses else 0
    win = books.total().get("win", 0)
    books.tax = Tax.on(win, settings.tax_bands, carried, settings.carries_losses)
    return books


def results_in(month: Month) -> QuerySet[Result]:
    """Return the results that a month may book: its own, and those in a box that ends in it."""
    own = Result.objects.filter(gaming_day__range=(month.first, month.last))
    earliest = own.aggregate(first=Min("drop_from", default=month.first))["first"]
    shared = Q(gaming_day__range=(earliest, month.first), has_drop=True, drop_shifts=0)
    return own | Result.objects.filter(shared)


def _dated(found: Iterable[Booking]) -> Iterator[tuple[date, Booking]]:
    """Yield each booking with its day. All that shares a box is booked on its last shift's day."""
    found = list(found)
    days = {each.shift: each.own_day for each in found}
    others = Result.objects.filter(pk__in={each.box for each in found} - days.keys())
    days |= dict(others.values_list("shift", "gaming_day"))
    return ((days.get(each.box, each.own_day), each) for each in found)


def _days(month: Month) -> Iterator[TableDay]:
    lines: dict[tuple[date, str, str], list[Amounts]] = defaultdict(list)
    latest = Report.objects.filter(pk__in=results_in(month).values("report"))
    for day, booking in _dated(bookings.of(latest)):
        if Month.of(day) == month:
            lines[day, booking.table, booking.game].append(booking.amounts)
    for day, table, amount in _paid_from_the_cage(month):
        lines[day, table, BLACKJACK].append({"cage_disputes": amount})
    for (day, table, game), each in sorted(lines.items()):
        yield TableDay(day, table, summed(each), game)


def _paid_from_the_cage(month: Month) -> Iterator[tuple[date, str, int]]:
    house = House.current()
    start, end = house.start_of(month.first), house.start_of(month.later(1).first)
    events = Event.objects.filter(stream=HOUSE_STREAM, kind__in=PAYMENT_KINDS)
    for body in events.filter(time__gte=start, time__lt=end).values_list("body", flat=True):
        record = decode(bytes(body))
        if (paid := DisputePaid.of(record)).source == CAGE:
            rounds = Dispute.objects.filter(pk=dispute_number(record.subject)).values_list("round")
            table = next((round.rpartition("-")[0] for [round] in rounds), "")
            yield house.gaming_day(record.moment), table, paid.net


def _adjustments(month: Month) -> Iterator[Adjustment]:
    """Yield what has changed in closed months, if this is the first month that is open.

    Splitting a box can move a shift into a closed month or out of one, so the day on which it
    was booked and the day on which it now belongs are each judged by themselves.
    """
    closed = ClosedMonth.objects.aggregate(
        first=Min("month"), last=Max("month"), last_report=Max("last_report")
    )
    if closed["last"] is None or Month.of(closed["last"]).later(1) != month:
        return

    def in_closed_months(reports: QuerySet[Report]) -> dict[int, tuple[date, Amounts]]:
        dated = _dated(bookings.of(reports))
        return {
            b.shift: (day, b.amounts) for day, b in dated if closed["first"] <= day < month.first
        }

    late = Result.objects.filter(report__gt=closed["last_report"], gaming_day__lt=month.first)
    latest = Report.objects.filter(pk__in=late.values("report"))
    earlier = Report.objects.filter(shift__in=late.values("shift"), pk__lte=closed["last_report"])
    booked = earlier.values("shift").annotate(last=Max("pk")).values("last")
    was, now = in_closed_months(Report.objects.filter(pk__in=booked)), in_closed_months(latest)
    changed = late.filter(shift__in=was.keys() | now.keys()).order_by("shift")
    columns = "shift", "table", "report__version", "game", "not_applicable"
    for shift, table, version, game, lacking in changed.values_list(*columns):
        day, amounts = now.get(shift) or (was[shift][0], {})
        before = {name: -amount for name, amount in was.get(shift, (day, {}))[1].items()}
        if change := summed([amounts, before]):
            has_net = "net_variance" not in lacking
            yield Adjustment(day, table, change, shift, version, game or BLACKJACK, has_net)


def _carried_into(month: Month) -> int:
    """Return the loss that earlier months carry into this month's tax."""
    closed = ClosedMonth.objects.filter(month__lt=month.first).order_by("month")
    last = closed.values_list("month", "books__tax__carried_out").last()
    first = Result.objects.aggregate(first=Min("gaming_day", default=month.first))["first"]
    each, carried = (Month.of(last[0]).later(1), last[1]) if last else (Month.of(first), 0)
    while each < month:
        own = Result.objects.filter(gaming_day__range=(each.first, each.last))
        win = own.aggregate(win=Sum("win", default=0))["win"]
        win += sum(late.amounts.get("win", 0) for late in _adjustments(each))
        each, carried = each.later(1), max(0, carried - win)
    return int(carried)
