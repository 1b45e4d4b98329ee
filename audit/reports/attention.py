"""What a manager should look at first: the inbox's items about a period's shifts."""

from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core.documents.document import Cell, Link, Section, only_the_last
from audit.core.period import Period
from audit.inbox.public import KINDS, Floor, Part
from audit.models import Shift
from audit.shifts.public import shift_link

OF_A_KIND = 50  # rows on a page


def section(period: Period, in_full: bool) -> Section:
    """List the causes as they are now, so that a report never waits for the inbox's job.

    A shift is listed until it is dealt with, so each row says which day's it is.
    """
    most = None if in_full else OF_A_KIND
    floor = Floor(timezone.now(), Part(period.scope, period.last, most and most + 1))
    kinds = [kind for kind in KINDS.values() if kind.is_in_reports]
    kinds.sort(key=lambda kind: (not kind.is_urgent, kind.is_in_pit))
    present = {
        k: [item for item in k.present(floor) if period.scope.has(item.table)] for k in kinds
    }
    found = [(kind, item) for kind, items in present.items() for item in items[:most]]
    shifts = Shift.objects.filter(pk__in=[item.shift for _kind, item in found])
    days = dict(shifts.values_list("pk", "gaming_day"))
    rows: list[list[Cell]] = []
    for kind, item in found:
        shift, why, url = item.shift or 0, kind.sentence(item), kind.url(item)
        if (day := days.get(shift)) is None or day <= period.last:
            rows.append([item.table, shift_link(shift), Link(why, url) if url else why, day or ""])
    columns = _("Table"), _("Shift"), _("Why"), _("Gaming day")
    left_out = sum(map(len, present.values())) - len(found)
    note = only_the_last(len(rows), len(rows) + left_out)
    return Section(_("Needs attention"), columns, rows, note=note)
