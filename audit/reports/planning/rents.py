"""What the hosts are owed for a period besides their shares, on the terms of the month's books."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Sum
from django.utils import timezone

from audit.core.period import Period
from audit.models import ShiftUse
from audit.months.public import Month, Terms
from tables.models import House, Venue


def rents_in(period: Period, venues: Iterable[Venue]) -> dict[int, float]:
    """Return each venue's rent, and what its share of the theoretical win lacks of the least share.

    A month's amounts are spread evenly over its days, and days that are yet to come cost nothing.
    """
    owed: dict[int, float] = defaultdict(float)
    ids = {venue.pk for venue in venues if venue.rent or venue.minimum_share}
    if not ids:
        return owed
    today, terms = House.current().gaming_day(timezone.now()), Terms()
    days = (period.first + timedelta(days=count) for count in range(period.days))
    months = Counter(Month.of(day) for day in days if day <= today)
    wins: dict[tuple[int, Month], float] = defaultdict(float)
    shifts = ShiftUse.objects.filter(period.shifts, table__venue__in=ids, is_counted=False)
    for id, day, win in shifts.values_list("table__venue", "gaming_day").annotate(
        Sum("theoretical_win")
    ):
        wins[id, Month.of(day)] += win
    for venue in (venue for venue in terms.venues if venue.pk in ids):
        for month, count in months.items():
            host, part = terms.host(venue, month), count / month.last.day
            share = max(wins[venue.pk, month], 0) * float(venue.share) / 100
            owed[venue.pk] += host.rent * part + max(host.minimum * part - share, 0)
    return owed
