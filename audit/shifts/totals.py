"""Storing a closed shift's totals, which the reports on a period add up."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, TypeVar

from django.db import transaction

from audit.models import (
    DealerTotal,
    HourUse,
    KindTotal,
    OfShift,
    Report,
    Shift,
    ShiftUse,
    SideBetTotal,
    Stint,
)
from audit.shifts.figures import ShiftFigures
from audit.shifts.stored import figures_of
from audit.shifts.tray import as_minor
from tables.floor.review.queue import Queue

Row = TypeVar("Row", bound=OfShift)


def store_stated(report: Report) -> None:
    """Store the totals that a shift's latest report states."""
    figures = figures_of(report)
    where = {"table_id": report.table, "gaming_day": report.gaming_day, "opened": figures.opened}
    kinds = [
        {"kind": line.kind, "wagered": as_minor(line.wagered), "hand_win": as_minor(line.hand_win)}
        for line in figures.by_kind
    ]
    counts = "dealer", "rounds", "seconds", "corrections", "mispays"
    dealers = [
        {name: getattr(line, name) for name in counts}
        | {name: as_minor(getattr(line, name)) for name in ("mistakes", "tray_variance", "worth")}
        for line in figures.by_dealer
    ]
    _replace(KindTotal, report.shift, where, *kinds)
    _replace(DealerTotal, report.shift, where, *dealers)


@transaction.atomic
def store_timed(worked: ShiftFigures) -> None:
    """Store the totals that only a replay gives.

    A shift that is not listed yet, or is being indexed now, is left to the next sweep.
    """
    # The row is locked first, so a review that is indexed meanwhile marks the shift again.
    listed = Shift.objects.filter(pk=worked.shift)
    if not listed.select_for_update(skip_locked=True).first():
        return
    listed.update(is_timed=True)
    opened, house, is_counted = worked.opened, worked.house, bool(worked.ledger.game)
    day = house.gaming_day(opened.moment)
    where = {"table_id": opened.stream, "gaming_day": day, "opened": opened.moment}
    whole: dict[str, float] = defaultdict(float)
    hours = []
    for hour, sums in worked.timing.hours().items():
        local = hour.start.astimezone(house.zone)
        hours.append(sums | hour._asdict() | {"week_hour": 24 * local.weekday() + local.hour})
        for name, value in sums.items():
            whole[name] += value
    whole |= {"is_counted": is_counted, "theoretical_win": worked.theoretical.total()}
    _replace(ShiftUse, worked.shift, where, whole)
    _replace(SideBetTotal, worked.shift, where, *(each._asdict() for each in worked.side_bets()))
    _replace(HourUse, worked.shift, where, *([] if is_counted else hours))
    _replace(Stint, worked.shift, where, *([] if is_counted else _stints(worked)))


def _stints(worked: ShiftFigures) -> list[dict[str, Any]]:
    parts, paces = worked.dealers.parts, worked.timing.paces()
    incidents = defaultdict(list, {dealer: [*part.incidents] for dealer, part in parts.items()})
    for item in Queue.of(worked.shift).items.values():
        if item.record.by in parts:
            kinds = ["review", *["not-accepted"] * (item.status == "not-accepted")]
            incidents[item.record.by] += [(kind, item.record.subject) for kind in kinds]
    return [
        {**paces[dealer], "dealer": dealer, "rounds": parts[dealer].tally.rounds, "incidents": own}
        | {"reviews": counts["review"], "not_accepted": counts["not-accepted"]}
        for dealer, own in incidents.items()
        for counts in [Counter(kind for kind, _round in own)]
    ]


def _replace(
    model: type[Row], shift: int, where: Mapping[str, Any], *rows: Mapping[str, Any]
) -> None:
    """Replace a shift's rows. Each takes those of its values that the model has a column for."""
    columns = {field.attname for field in model._meta.fields}
    kept = ({name: row[name] for name in columns.intersection(row)} for row in rows)
    model._default_manager.filter(shift=shift).delete()
    model._default_manager.bulk_create(model(shift=shift, **where, **row) for row in kept)
