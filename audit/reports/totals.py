"""Adding up a period's shifts."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django.db.models import Count, F, IntegerField, Q, Sum

from audit.core.period import Period
from audit.models import Result, Shift
from audit.shifts.public import part_of
from tables.records.envelope import Data
from tables.records.payloads import encoded

Sums = dict[str, Any]
_OF_A_DROP = ("drop", "win", "drop_variance", "net_variance")
_SHARING = "report__figures__shared_drop__shifts"


def whole_boxes(period: Period) -> Q:
    """Return a filter for the drops that lie wholly within a period, since no box can be split."""
    if not period.named:
        return Q(drop_from__gte=period.first, drop_shifts__gt=0)
    shared = Result.objects.filter(period.shifts, has_drop=True).exclude(drop_shifts=1)
    boxes = dict(shared.values_list("shift", _SHARING))
    whole = [shift for shift, box in boxes.items() if boxes.keys() >= set(box)]
    return Q(drop_shifts=1) | Q(drop_shifts__gt=1, pk__in=whole)


def sums(period: Period, by: str = "table") -> dict[Any, Sums]:
    """Return the sums for each table, game or gaming day, from its closed shifts.

    `shared` counts the shifts whose box reaches outside the period, and `without_net` the dealt
    ones that have no net variance, since they share a box with a counted one.
    """
    return _sums(period.shifts, whole_boxes(period), by)


def _sums(shifts: Q, whole: Q, by: str) -> dict[Any, Sums]:
    counted = {f"sum_{name}": Sum(name, filter=whole) for name in _OF_A_DROP}
    results = (
        Result.objects.filter(shifts)
        .values(by)
        .annotate(
            **counted,
            sum_tray_variance=Sum("tray_variance"),
            sum_adjustments=Sum("adjustments"),
            sum_theoretical_win=Sum("theoretical_win"),
            sum_closed_hand_win=Sum("hand_win", filter=Q(theoretical_win__isnull=False)),
            sum_without_net=Count(
                "shift", filter=Q(game="", not_applicable__contains=["net_variance"])
            ),
            sum_cashed=Sum("cashed", filter=whole),
            # Hold is of the gross drop whose win is known too.
            sum_held=Sum(F("drop") + F("cashed"), filter=whole & Q(win__isnull=False)),
            sum_counted=Sum("drop_shifts", filter=whole & Q(win__isnull=False)),
            sum_shared=Count("shift", filter=Q(has_drop=True))
            - Sum("drop_shifts", filter=whole, default=0, output_field=IntegerField()),
        )
    )
    return {row.pop(by): {k.removeprefix("sum_"): v for k, v in row.items()} for row in results}


def with_open_shifts(period: Period, by: str = "table") -> dict[Any, Sums]:
    """Return the sums, with how many shifts there are, how many are dealt, and their play."""
    return _with_open_shifts(period.shifts, whole_boxes(period), by)


def on_days(period: Period, days: Iterable[date]) -> dict[date, Sums]:
    """Return the sums for a period's tables on each of these days, as its own report has them."""
    shifts = Q(gaming_day__in=days) & period.scope.by()
    return _with_open_shifts(shifts, Q(drop_from=F("gaming_day"), drop_shifts__gt=0), "gaming_day")


def _with_open_shifts(shifts: Q, whole: Q, by: str) -> dict[Any, Sums]:
    closed, every = _sums(shifts, whole, by), Shift.objects.filter(shifts).values(by)
    played = every.annotate(
        shifts=Count("id"),
        dealt=Count("id", filter=Q(game="")),
        sum_rounds=Sum("rounds"),
        sum_hand_win=Sum("hand_win", default=0),
    )
    by_key: dict[Any, Sums] = {row.pop(by): row for row in played.order_by()}
    return {key: closed.get(key, {}) | row for key, row in by_key.items()}


def total(rows: Iterable[Sums]) -> Sums:
    summed: Sums = {}
    for row in rows:
        for name, value in row.items():
            if value is not None:
                summed[name] = summed.get(name, 0) + value
    return summed


def lines(period: Period, part: str) -> list[Data]:
    """Return one of the lists in a shift's figures, joined for all the period's closed shifts."""
    parts = Result.objects.filter(period.shifts).values_list(f"report__figures__{part}", flat=True)
    return [encoded(line) for own in parts.iterator(200) for line in part_of(part, own)]


def shared_boxes(results: Iterable[Result]) -> dict[int, list[int]]:
    """Return the shifts of each shared drop box, by each of these shifts that is in one."""
    sharing = [each.pk for each in results if each.has_drop and each.drop_shifts != 1]
    return dict(Result.objects.filter(pk__in=sharing).values_list("shift", _SHARING))
