"""The house's win against the band that chance allows, from shoes that have ended."""

from collections import Counter
from datetime import timedelta
from functools import partial
from math import erfc, sqrt
from typing import Any, NamedTuple

from django.db.models import DateTimeField, F, Func, Max, Min, QuerySet, Sum, Value
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.charts import Chart, Series, Stop, along
from audit.core.documents.document import Section, shown
from audit.core.period import Period
from audit.models import Result, Share, Shift, Shoe
from audit.protection.survey.parts import SUMMED, VARIANCE, Parts
from tables.models import House
from tables.wording.messages import isolated
from tables.wording.money import money

LEFT_OUT = {
    "void": gettext_lazy("void, or closed by a ruling"),
    "gap": gettext_lazy("in a shoe with a gap in its record"),
    "continuous": gettext_lazy("from a continuous shuffler"),
    "reshuffle": gettext_lazy("in a shoe that was changed or reshuffled during a round"),
    "overfull": gettext_lazy("in a shoe with more cards than its decks hold"),
}
NOTHING_YET = gettext_lazy("No shoe of these has ended and been surveyed yet.")
_DEVIATIONS = 1.959963984540054  # the normal curve stays within this many in 19 cases of 20
_LUMPY = 0.1  # if one round's bet has more of the variance than this, the normal curve is rough
_LONGEST_ODDS = 10**6
_POINTS = 99
_SUMS: dict[str, Any] = {f"all_{name}": Sum(name, default=0) for name in SUMMED}
_SUMS["all_largest"] = Max("largest", default=0)


def shares_in(period: Period) -> QuerySet[Share]:
    return Share.objects.filter(shift__in=Shift.objects.filter(period.shifts).values("id"))


def total(shares: QuerySet[Share]) -> Parts:
    return _parts(shares.aggregate(**_SUMS))


def mistakes_share(shares: QuerySet[Share]) -> float:
    """Return what the players' departures from best play cost them, as a share of their bets."""
    parts = total(shares)
    return max(-parts.play / parts.wagered, 0) if parts.wagered else 0


def shortage(shifts: QuerySet[Any]) -> int:
    """Return how much the shifts of these ids are short. A surplus makes up for no shortage."""
    # A shared box's variance is on its last shift. Until the drop is in, there is only the tray's.
    dealt = Result.objects.filter(shift__in=shifts, game="")
    results = dealt.exclude(has_drop=True, drop_shifts=0)
    known = results.annotate(variance=Coalesce("net_variance", "tray_variance", "drop_variance"))
    return -int(known.filter(variance__lt=0).aggregate(short=Sum("variance", default=0))["short"])


def by(shares: QuerySet[Share], key: Any) -> dict[Any, Parts]:
    rows = shares.values(key=key).annotate(**_SUMS).order_by("key")
    return {row.pop("key"): _parts(row) for row in rows}


def _parts(sums: dict[str, Any]) -> Parts:
    return Parts(**{name.removeprefix("all_"): value for name, value in sums.items()})


class Band(NamedTuple):
    """For the main game, from the house's side, in minor units."""

    actual: int
    expected: int
    low: int
    high: int
    odds: int  # against chance coming so far from what was expected, either way
    is_rough: bool
    corrections: int = 0  # what they brought the house

    @classmethod
    def of(cls, parts: Parts, shared: bool = True) -> "Band":
        actual, deviation = (
            parts.side + parts.adjustments - parts.net,
            parts.deviation(shared=shared),
        )
        # The band is that of honest dealing, so corrections move the result and not the band.
        explained = parts.explained()
        beyond = explained["luck"] + explained["corrections"]
        expected = actual + beyond
        margin = round(_DEVIATIONS * deviation)
        chance = erfc(abs(beyond / (deviation or 1)) / sqrt(2))  # of both tails
        is_rough = VARIANCE * parts.largest**2 > _LUMPY * deviation**2
        odds = int(1 / max(chance, 1 / _LONGEST_ODDS))
        low, high = expected - margin, expected + margin
        return cls(actual, expected, low, high, odds, is_rough, -explained["corrections"])

    @property
    def is_within(self) -> bool:
        return self.low <= self.actual <= self.high

    def sentence(self, short: int) -> str:
        """Give the verdict. Chance is never offered as the cause of a shortage or a correction."""
        amounts = {name: isolated(money(getattr(self, name))) for name in ("actual", "low", "high")}
        message = [
            _(
                "The house's win on the main game was {actual}. "
                "From these bets, chance gives between {low} and {high} in 19 cases of 20."
            ).format(**amounts)
        ]
        if self.is_within:
            if not short and self.corrections >= 0:
                message.append(_("So the result is within what chance allows."))
        elif self.is_rough:
            message.append(_("The result is outside that."))
        else:
            beyond = _("The result is outside that: chance goes so far at most once in {odds}.")
            message.append(beyond.format(odds=shown(self.odds)))
        if self.corrections < 0:
            given = _("Corrections gave the players {amount}, and that is not luck.")
            message.append(given.format(amount=isolated(money(-self.corrections))))
        if short:
            missing = _("The counts are {amount} short of the record, and luck cannot cause that.")
            message.append(missing.format(amount=isolated(money(short))))
        if self.is_rough:
            message.append(_("A few large bets carry the result, so the band is only rough."))
        return " ".join(message)


def luck_section(
    shares: QuerySet[Share], shared: bool = True, period: Period | None = None
) -> Section:
    """Return the chart and the verdict. A period adds the shortages of unsurveyed shifts."""
    parts, title = total(shares), _("Luck or leak")
    if not parts.wagered:
        return Section(title, (), [], note=str(NOTHING_YET))
    live = _("A shoe that is still being dealt is left out.")
    shifts = Shift.objects.filter(period.shifts).values("id") if period else shares.values("shift")
    message = f"{Band.of(parts, shared).sentence(shortage(shifts))} {live}"
    return Section(title, (), [], note=message, chart=partial(chart, shares, shared))


def left_out(shoes: QuerySet[Shoe]) -> Section:
    each = shoes.exclude(left_out={}).values_list("left_out", flat=True)
    counts = sum(map(Counter, each), Counter[str]())
    note = _(
        "Training tables, and shoes that are still being dealt, are always left out. Where a "
        "shoe's cards cannot be counted, its money is still explained, but not its bet timing, and "
        "nobody is looked at for counting. Its cards are not checked either."
    )
    rows = [(str(why), counts[name]) for name, why in LEFT_OUT.items() if counts[name]]
    return Section(_("Left out"), (_("Why"), _("Rounds")), rows, note=note)


def chart(shares: QuerySet[Share], shared: bool = True) -> Chart:
    """Return the running win and its band, against the sum of the first bets."""
    span = shares.aggregate(first=Min("began"), last=Max("began"))
    running, bands, stops = Parts(), [Band(0, 0, 0, 0, 1, False)], [Stop(0, money(0))]
    width = Value((span["last"] - span["first"]) / _POINTS + timedelta(milliseconds=1))
    bins = width, F("began"), Value(span["first"])
    house, url = House.current(), reverse("rounds")
    stretches = by(shares, Func(*bins, function="date_bin", output_field=DateTimeField()))
    for began, parts in stretches.items():
        running.add(parts)
        bands.append(Band.of(running, shared))
        query = f"day={house.gaming_day(began)}&time={began.astimezone(house.zone):%H:%M}"
        stops.append(Stop(running.wagered, money(running.wagered), f"{url}?{query}"))
    actual, expected, low, high, *_rest = zip(*bands, strict=True)
    series = [
        Series(_("Win on the main game"), "line", along(stops, actual)),
        Series(_("Expected"), "reference", along(stops, expected)),
        Series(_("What chance allows"), "band", along(stops, low, high)),
    ]
    return Chart(_("The house's win, against the first bets"), stops, series)
