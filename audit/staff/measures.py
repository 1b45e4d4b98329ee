"""What dealers are measured by, each measure with the range that chance leaves open."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import inf, sqrt
from typing import Any

from django.db.models import Count, F, FloatField, Q, Sum
from django.db.models.functions import Cast, NullIf
from django.utils.translation import gettext_lazy as _

from audit.core import intervals
from audit.core.intervals import Range
from audit.models import DealerTotal, Stint
from audit.shifts.public import Pace

MEASURES = {
    "pace": _("Rounds an hour, for the number of players"),
    "corrections": _("Corrections per 1,000"),
    "mispays": _("Mispays per 1,000"),
    "variances": _("Shifts with a tray variance, in percent"),
    "reviews": _("Acts sent for review, per 1,000"),
    "not_accepted": _("Acts not accepted, per 1,000"),
}
_STATED, _REVIEWED = ("corrections", "mispays"), ("reviews", "not_accepted")
_FALSE_ALARMS = 0.05  # the chance that anyone at all stands out by luck
_LEAST_STINTS = 3  # for a pace, since the same slow players can last a whole shift
Sums = Counter[str]


def sums_by(key: Any, shifts: Q, pace: Pace) -> dict[Any, Sums]:
    """Return the sums that the measures need. One that has nothing to add up is left out."""
    expected = pace.fixed * F("timed") + pace.each * F("players")
    stated = DealerTotal.objects.filter(shifts).values(key=key)
    stints = Stint.objects.filter(shifts).values(key=key)
    amounts = "rounds", "seconds", "mistakes", "tray_variance", "worth"
    rows = [
        *stated.annotate(
            **{f"sum_{name}": Sum(name) for name in amounts},
            **_counts(_STATED),
            sum_shifts=Count("id", filter=Q(rounds__gt=0)),
            sum_counted=Count("tray_variance"),
            sum_variances=Count("tray_variance", filter=~Q(tray_variance=0)),
        ),
        *stints.annotate(
            **_counts(_REVIEWED),
            sum_stints=Count("id", filter=Q(timed__gt=0)),
            sum_taken=Sum("seconds"),
            sum_expected=Sum(expected),
            sum_taken_squared=Sum(F("seconds") * F("seconds")),
            sum_product=Sum(F("seconds") * expected),
            sum_expected_squared=Sum(expected * expected),
        ),
    ]
    found: dict[Any, Sums] = defaultdict(Counter)
    for row in rows:
        own = found[row.pop("key")]
        own.update({k.removeprefix("sum_"): v for k, v in row.items() if v is not None})
    return dict(found)


def _counts(names: Iterable[str]) -> dict[str, Any]:
    rounds = Cast(NullIf("rounds", 0), FloatField())
    squares = {f"sum_{name}_squared": Sum(F(name) * F(name) / rounds) for name in names}
    return {f"sum_{name}": Sum(name) for name in names} | squares


def added(every: Iterable[Sums]) -> Sums:
    whole: Sums = Counter()
    for sums in every:
        whole.update(sums)
    return whole


class Yardstick:
    """Ranges for a set of dealers. The more there are to compare, the wider each one's is."""

    def __init__(self, dealers: dict[Any, Sums], pace: Pace) -> None:
        self.dealers, self.pace, self.whole = dealers, pace, added(dealers.values())
        self.tail = _FALSE_ALARMS / (2 * len(MEASURES) * max(len(dealers), 1))
        self._bunching = {name: self._dispersion(name) for name in (*_STATED, *_REVIEWED)}

    def _dispersion(self, name: str) -> float:
        """Return how many times more a dealer's counts vary by shift than lone mistakes would.

        One slip of the hand often takes several corrections, and those are not separate evidence.
        """
        own = [sums for sums in self.dealers.values() if sums[name] and sums["rounds"]]
        pearson = sum(s[f"{name}_squared"] * s["rounds"] / s[name] - s[name] for s in own)
        freedom = sum(sums["shifts"] - 1 for sums in own)
        return max(pearson / freedom, 1) if freedom else 1

    def range_of(self, name: str, sums: Sums) -> Range | None:
        """Return None where there is too little to go by."""
        if name == "pace":
            return self._pace(sums)
        if name == "variances":
            count, trials = sums[name], sums["counted"]
            return intervals.of_share(count, trials, self.tail).times(100) if trials else None
        if not sums["rounds"]:
            return None
        bunch = self._bunching[name]
        slips = intervals.of_count(sums[name] / bunch, self.tail)
        return slips.times(1000 * bunch / sums["rounds"])

    def _pace(self, sums: Sums) -> Range | None:
        """Return the pace at the house's average table. Each shift counts as one sample."""
        stints = sums["stints"]
        if stints < _LEAST_STINTS or min(sums["taken"], sums["expected"]) <= 0:
            return None
        slowness = sums["taken"] / sums["expected"]
        scatter = sums["taken_squared"] - 2 * slowness * sums["product"]
        scatter += slowness**2 * sums["expected_squared"]
        error = sqrt(max(scatter, 0) * stints / (stints - 1)) / sums["expected"]
        _value, low, high = intervals.of_mean(slowness, error, stints, self.tail)
        usual = self.pace.rounds_an_hour(self.pace.players)
        return Range(usual / slowness, usual / high, usual / low if low > 0 else inf)

    def others(self, dealer: Any) -> Sums:
        rest = self.whole.copy()
        rest.subtract(self.dealers.get(dealer, Counter()))
        return rest

    def standing(self, dealer: Any, name: str) -> int:
        """Return 1 or -1 if a dealer's range is wholly above or under the others', or else 0."""
        own = self.range_of(name, self.dealers.get(dealer, Counter()))
        others = self.range_of(name, self.others(dealer))
        return (own.low > others.high) - (own.high < others.low) if own and others else 0
