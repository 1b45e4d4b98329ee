"""What a manager should look at first."""

from collections.abc import Iterator
from datetime import date

from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core.documents.document import LONG, Cell, Link, Section, shown
from audit.core.period import Period
from audit.models import Result, Shift, Slip
from audit.reports.totals import shared_boxes
from audit.shifts.public import VARIANCES, shift_link
from tables.floor.tray.boxes import joined
from tables.models import House, Policy
from tables.wording.labels import FIGURES, of_shifts
from tables.wording.money import signed


def section(period: Period) -> Section:
    return Section(_("Needs attention"), (_("Table"), _("Shift"), _("Why")), list(_rows(period)))


def _rows(period: Period) -> Iterator[list[Cell]]:
    today = House.current().gaming_day(timezone.now())
    shifts = Shift.objects.filter(period.scope.by())
    for shift in shifts.filter(closed=None, gaming_day__lt=today)[:LONG]:
        yield [shift.table, shift_link(shift.pk), _("Still open after its gaming day")]
    yield from _unsigned(period, today)
    for shift in shifts.filter(unreviewed__gt=0, gaming_day__lte=period.last)[:LONG]:
        waiting = f"{FIGURES['unreviewed']}: {shift.unreviewed}"
        yield [
            shift.table,
            shift_link(shift.pk),
            Link(waiting, f"{reverse('review')}?shift={shift.pk}"),
        ]
    for slip in Slip.objects.filter(period.scope.by(), status="waiting")[:LONG]:
        yield [
            slip.table,
            shift_link(slip.shift),
            _("Slip {number} is not confirmed").format(number=slip.pk),
        ]


def _unsigned(period: Period, today: date) -> Iterator[list[Cell]]:
    """A shift stays here until it is signed, since yesterday's shortage is today's business."""
    limit, variances = (
        Policy.objects.get().variance_threshold,
        (*VARIANCES, "opener_variance", "terminal_variance"),
    )
    trouble = Q(mismatches__gt=0) | Q(tray_variance=None) | Q(has_drop=False, gaming_day__lt=today)
    for name in variances:
        trouble |= Q(**{f"{name}__gt": limit}) | Q(**{f"{name}__lt": -limit})
    pending = Result.objects.filter(
        trouble, period.scope.by(), is_final=False, gaming_day__lte=period.last
    )
    counted = {name: F(f"report__figures__{name}") for name in ("opener", "closer")}
    results = list(pending.annotate(**counted).order_by("-shift")[:LONG])
    boxes = {shift: joined(box) for shift, box in shared_boxes(results).items()}
    for result in results:
        why = []
        for name in variances:
            is_shared = result.pk in boxes and name in ("net_variance", "drop_variance")
            words = of_shifts(FIGURES[name], boxes[result.pk]) + ":" if is_shared else FIGURES[name]
            if abs(variance := getattr(result, name) or 0) > limit:
                why.append(f"{words} {signed(variance)}")
        missing = {name: getattr(result, name) is None for name in counted}
        missing["drop"] = not result.has_drop and result.gaming_day < today
        why += [f"{FIGURES[name]}: {shown(None)}" for name in missing if missing[name]]
        why += [_("The replay found a mismatch")] * bool(result.mismatches)
        yield [result.table, shift_link(result.shift), "; ".join(why)]
