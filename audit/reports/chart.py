"""The running win, drawn."""

import io
from datetime import datetime, time, timedelta
from itertools import accumulate
from typing import Any

from django.db.models import DateTimeField, Func, Sum, Value
from django.utils.translation import gettext as _

from audit.core.documents.document import shown
from audit.core.period import Period
from audit.models import Result, Round, Shift
from audit.reports.totals import whole_boxes
from tables.models import House
from tables.wording import labels
from tables.wording.money import amount_of, text_money

Series = list[tuple[datetime, int]]
FELT, GOLD = "#17503e", "#b98a1e"
_MARGIN = timedelta(hours=6)


def series(period: Period) -> dict[str, Series]:
    """What each stretch of time added: quarter hours for a day, and days for more."""
    house, shifts = House.current(), Shift.objects.filter(period.shifts)
    counted = Result.objects.filter(period.shifts, whole_boxes(period), win__isnull=False)
    hand_win, win = labels.figures("hand_win", "win")
    if period.first == period.last:
        quarter = timedelta(minutes=15)
        stretch = Func(
            Value(quarter),
            "began",
            Value(period.moments[0]),
            function="date_bin",
            output_field=DateTimeField(),
        )
        rounds = Round.objects.filter(shift__in=shifts.values("id")).annotate(stretch=stretch)
        sums = rounds.values_list("stretch").annotate(Sum("hand_win")).order_by("stretch")
        wins = dict(counted.values_list("shift", "win"))
        closes = shifts.filter(id__in=list(wins)).order_by("closed").values_list("closed", "id")
        return {
            hand_win: [(start + quarter, won) for start, won in sums],
            win: [(closed, wins[shift] or 0) for closed, shift in closes if closed],
        }
    daily = {
        hand_win: shifts.values_list("gaming_day").annotate(Sum("hand_win")),
        win: counted.values_list("gaming_day").annotate(Sum("win")),
    }
    return {
        name: [
            (datetime.combine(day, time(), house.zone), won)
            for day, won in days.order_by("gaming_day")
        ]
        for name, days in daily.items()
    }


def plain_axes(title: str) -> Any:
    """For amounts of money, in the look that all charts share."""
    # Here, since it is large and most processes draw nothing.
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams["svg.fonttype"] = "none"  # left as text, for a renderer that can join Arabic letters
    figure = Figure(figsize=(10, 2.4))
    figure.subplots_adjust(0.1, 0.1, 0.97, 0.87)  # fitting them would mean drawing it twice
    axes: Any = figure.subplots()
    axes.yaxis.set_major_formatter(lambda value, place: text_money(f"{value:.3f}"))
    axes.tick_params(labelsize=8, length=0)
    axes.set_title(title, loc="right", fontsize=9)
    axes.grid(axis="y", color="#e3e9e6")
    axes.spines[:].set_visible(False)
    return axes


def as_svg(axes: Any) -> str:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, fontsize=9)
    out = io.StringIO()
    axes.figure.savefig(out, format="svg", metadata={"Date": None})
    return out.getvalue()


def running_win(period: Period) -> str:
    """As SVG."""
    from matplotlib import dates

    (start, end), zone = period.moments, House.current().zone
    one_day = period.first == period.last
    axes = plain_axes(_("The running win"))
    for (name, points), colour in zip(series(period).items(), (FELT, GOLD), strict=False):
        points = [(start, 0), *points] if one_day else points
        totals = [float(amount_of(won)) for won in accumulate(won for _, won in points)]
        shape: Any = {"drawstyle": "steps-post"} if one_day else {"marker": "o", "markersize": 3}
        style = {"color": colour, "linestyle": "-" if colour == FELT else "--", **shape}
        axes.plot([moment for moment, _ in points], totals, label=name, **style)
    axes.axhline(0, color="#8a9691", linewidth=0.6)
    axes.update_datalim([(0, -10), (0, 10)], updatex=False)  # or an empty day is drawn in cents
    axes.autoscale_view()
    if one_day:
        axes.set_xlim(start, max(end, *axes.lines[0].get_xdata()))
    else:  # each day's point is over its own date
        days = (datetime.combine(day, time(), zone) for day in (period.first, period.last))
        axes.set_xlim(next(days) - _MARGIN, next(days) + _MARGIN)
    untyped: Any = dates

    def label(number: float, place: int) -> str:
        moment = untyped.num2date(number, zone)
        return f"{moment:%H:%M}" if one_day else shown(moment.date())

    axes.xaxis.set_major_locator(
        untyped.AutoDateLocator(tz=zone, minticks=2 if one_day else 1, maxticks=9)
    )
    axes.xaxis.set_major_formatter(label)
    return as_svg(axes)
