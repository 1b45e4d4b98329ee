"""A month's books: as they stand while it is open, or as they were stored when it closed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from django.db.models import Max, Min, Q, QuerySet, Sum

from audit.core.period import Period
from audit.disputes.public import paid_from_the_cage
from audit.models import ClosedMonth, Report, Result
from audit.months import bookings
from audit.months.bookings import Amounts, Booking, summed
from audit.months.calendar import Month
from audit.months.dues import Dues, Terms, Wins, wins_of
from audit.months.stored import Adjustment, Books, Host, TableDay
from audit.months.tax import Tax
from tables.models.game import BLACKJACK
from tables.records.payloads import decoded


def of(month: Month) -> Books:
    closed = ClosedMonth.objects.filter(month=month.first).values_list("books", flat=True)
    if stored := closed.first():
        return decoded(stored, Books)
    terms, days, late = Terms(), [*_days(month)], [*_adjustments(month)]
    return Books(days, late, *terms.dues(month, wins_of(days), late, _dues_before(month, terms)))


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
    for day, table, amount in paid_from_the_cage(Period(month.first, month.last)):
        lines[day, table, BLACKJACK].append({"cage_disputes": amount})
    for (day, table, game), each in sorted(lines.items()):
        yield TableDay(day, table, summed(each), game)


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
            change |= {"undealt_changes": 1} if game else {}
            has_net = "net_variance" not in lacking
            yield Adjustment(day, table, change, shift, version, game or BLACKJACK, has_net)


def _dues_before(month: Month, terms: Terms) -> Dues:
    """Return the dues of the month before, which say what is carried into this one."""
    closed = ClosedMonth.objects.filter(month__lt=month.first).order_by("month")
    if last := closed.values_list("month", "books__hosts", "books__tax").last():
        each = Month.of(last[0]).later(1)
        dues = Dues(decoded(last[1], list[Host]), decoded(last[2], Tax))
    elif terms.settings.carries_losses:
        first = Result.objects.aggregate(first=Min("gaming_day", default=month.first))["first"]
        each, dues = Month.of(first), Dues.nothing()
    else:
        return Dues.nothing()
    while each < month:
        own = Result.objects.filter(gaming_day__range=(each.first, each.last), win__isnull=False)
        wins = Wins(dict(own.values_list("table").annotate(Sum("win")).order_by()))
        each, dues = each.later(1), terms.dues(each, wins, [*_adjustments(each)], dues)
    return dues
