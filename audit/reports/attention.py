"""What a manager should look at first: the inbox's items about a period's shifts."""

from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core.documents.document import LONG, Cell, Link, Section
from audit.core.period import Period
from audit.inbox.public import KINDS, Floor, Part
from audit.shifts.public import shift_link


def section(period: Period) -> Section:
    """List the causes as they are now, so that a report never waits for the inbox's job."""
    floor = Floor(timezone.now(), Part(period.scope, period.last, LONG))
    rows: list[list[Cell]] = []
    kinds = [kind for kind in KINDS.values() if kind.is_in_reports]
    for kind in sorted(kinds, key=lambda kind: (not kind.is_urgent, kind.is_in_pit)):
        for item in kind.present(floor):
            if period.scope.has(item.table):
                why, url = kind.sentence(item), kind.url(item)
                rows.append(
                    [item.table, shift_link(item.shift or 0), Link(why, url) if url else why]
                )
    return Section(_("Needs attention"), (_("Table"), _("Shift"), _("Why")), rows)
