"""Adding up a period's shifts."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F, Q, Sum

from audit.models import Result
from audit.reports.period import Period
from audit.reports.stored import part_of
from tables.records.envelope import Data
from tables.records.payloads import encoded

Sums = dict[str, Any]
_OF_A_DROP = ("drop", "win", "drop_variance", "net_variance")


def _whole(period: Period) -> Q:
    """The drops that lie wholly within a period. Nobody can say how to split any other."""
    return Q(drop_from__gte=period.first, drop_shifts__range=(1, 1 if period.named else 999))


def sums(period: Period) -> dict[str, Sums]:
    """By table."""
    whole = _whole(period)
    counted = {f"sum_{name}": Sum(name, filter=whole) for name in _OF_A_DROP}
    results = (
        Result.objects.filter(period.shifts)
        .values("table")
        .annotate(
            **counted,
            sum_tray_variance=Sum("tray_variance"),
            sum_adjustments=Sum("adjustments"),
            sum_cashed=Sum("cashed", filter=whole),
            # Hold is of the gross drop whose win is known too.
            sum_held=Sum(F("drop") + F("cashed"), filter=whole & Q(win__isnull=False)),
            sum_counted=Sum("drop_shifts", filter=whole & Q(win__isnull=False)),
        )
    )
    return {
        row.pop("table"): {k.removeprefix("sum_"): v for k, v in row.items()} for row in results
    }


def total(rows: Iterable[Sums]) -> Sums:
    summed: Sums = {}
    for row in rows:
        for name, value in row.items():
            if value is not None:
                summed[name] = summed.get(name, 0) + value
    return summed


def lines(period: Period, part: str) -> list[Data]:
    """One of the lists in a shift's figures, for all of the period's closed shifts."""
    parts = Result.objects.filter(period.shifts).values_list(f"report__figures__{part}", flat=True)
    return [encoded(line) for own in parts.iterator(200) for line in part_of(part, own)]


def shared_boxes(results: Iterable[Result]) -> dict[int, str]:
    """For each of these results that bears a shared drop, the shifts that share it."""
    bearing = Result.objects.filter(pk__in=[each.pk for each in results if each.drop_shifts > 1])
    boxes = bearing.values_list("shift", "report__figures__shared_drop__shifts")
    return {shift: " + ".join(map(str, shifts)) for shift, shifts in boxes}
