"""The chart of a period's running win."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import accumulate

from django.db.models import QuerySet, Sum
from django.urls import reverse
from django.utils.translation import gettext as _

from audit.core.documents.charts import Chart, Series, Stop, along
from audit.core.documents.document import shown
from audit.core.period import Period
from audit.models import Result, Shift
from audit.models.search import QUARTER
from audit.reports.totals import whole_boxes
from tables.models import House
from tables.wording import labels

_Added = tuple[list[Stop], list[int], list[int]]  # at each stop, to the hand win and to the win


def running_win(period: Period, has_cards: bool) -> Chart:
    """Return the chart. Without `has_cards` no table was dealt, so it has no hand win."""
    stops, played, counted = (_by_quarter if period.first == period.last else _by_day)(period)
    hand_win, win = labels.figures("hand_win", "win")
    series = [
        Series(hand_win, "line", along(stops, [*accumulate(played)])),
        Series(win, "reference", along(stops, [*accumulate(counted)])),
    ]
    return Chart(_("The running win"), stops, series if has_cards else series[1:])


def _counted(period: Period) -> QuerySet[Result]:
    return Result.objects.filter(period.shifts, whole_boxes(period), win__isnull=False)


def _by_day(period: Period) -> _Added:
    shifts = Shift.objects.filter(period.shifts).order_by()
    played = dict(shifts.values_list("gaming_day").annotate(won=Sum("hand_win", default=0)))
    counted = dict(_counted(period).order_by().values_list("gaming_day").annotate(Sum("win")))
    days = [period.first + timedelta(days=n) for n in range((period.last - period.first).days + 1)]
    url = reverse("reports")
    stops = [
        Stop(n, shown(day), f"{url}?{period.on(day).query}") for n, day in enumerate(days) if played
    ]
    return stops, [played.get(day, 0) for day in days], [counted.get(day, 0) for day in days]


def _by_quarter(period: Period) -> _Added:
    """Return the quarters of an hour from the day's first round to its last round or close."""
    shifts = Shift.objects.filter(period.shifts).order_by()
    played, counted = Counter[int](), Counter[int]()
    for quarters in shifts.values_list("quarters", flat=True):
        played.update({int(start) // QUARTER + 1: won for start, won in quarters.items()})
    wins = dict(_counted(period).values_list("shift", "win"))
    for shift, closed in shifts.filter(id__in=list(wins)).values_list("id", "closed"):
        if closed:
            counted[int(closed.timestamp()) // QUARTER + 1] += wins[shift] or 0
    used = [*played, *counted]
    numbers = range(min(used) - 1, max(used) + 1) if used else ()
    house, url, stops = House.current(), reverse("rounds"), []
    table = f"&table={only[0]}" if (only := period.scope.tables) and len(only) == 1 else ""
    for each in numbers:
        moment = datetime.fromtimestamp(each * QUARTER, house.zone)
        day, time = house.gaming_day(moment), f"{moment:%H:%M}"  # a shift may outlast its day
        stops.append(Stop(each, time, f"{url}?day={day}&time={time}&minutes=15{table}"))
    return stops, [played[n] for n in numbers], [counted[n] for n in numbers]
