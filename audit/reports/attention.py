"""What a manager should look at first."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.exports.document import Cell, Link, Section
from audit.models import Result, Shift, Slip
from audit.reports.period import Period
from audit.reports.signing import VARIANCES
from tables.models import House, Policy
from tables.wording.labels import FIGURES
from tables.wording.money import signed

MAX_LISTED = 300


def shift_link(shift: int) -> Link:
    return Link(str(shift), reverse("admin:audit_shift_change", args=[shift]))


def section(period: Period) -> Section:
    return Section(_("Needs attention"), (_("Table"), _("Shift"), _("Why")), list(_rows(period)))


def _rows(period: Period) -> Iterator[list[Cell]]:
    limit = Policy.objects.get().variance_threshold
    today = House.current().gaming_day(timezone.now())
    for shift in Shift.objects.filter(closed=None, gaming_day__lt=today)[:MAX_LISTED]:
        yield [shift.table, shift_link(shift.pk), _("Still open after its gaming day")]
    words = {name: FIGURES[name] for name in (*VARIANCES, "opener_variance")}
    trouble = Q(mismatches__gt=0)
    for name in words:
        trouble |= Q(**{f"{name}__gt": limit}) | Q(**{f"{name}__lt": -limit})
    # Whatever is unsigned stays here, since yesterday's shortage is today's business.
    pending = Result.objects.filter(
        trouble, Q(is_final=False, gaming_day__lte=period.last) | period.shifts
    )
    for result in pending.order_by("-shift")[:MAX_LISTED]:
        why = [
            f"{words[n]} {signed(v)}" for n in words if abs(v := getattr(result, n) or 0) > limit
        ]
        why += [_("The replay found a mismatch")] * bool(result.mismatches)
        yield [result.table, shift_link(result.shift), "; ".join(why)]
    for shift in Shift.objects.filter(unreviewed__gt=0, gaming_day__lte=period.last)[:MAX_LISTED]:
        waiting = f"{FIGURES['unreviewed']}: {shift.unreviewed}"
        yield [
            shift.table,
            shift_link(shift.pk),
            Link(waiting, f"{reverse('review')}?shift={shift.pk}"),
        ]
    for slip in Slip.objects.filter(status="waiting")[:MAX_LISTED]:
        yield [
            slip.table,
            shift_link(slip.shift),
            _("Slip {number} is not confirmed").format(number=slip.pk),
        ]
