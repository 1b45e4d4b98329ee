"""What the back office's templates need: tables of cells, cards, and the first page's queue."""

import html
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import chain, repeat
from typing import Any

from django import template
from django.db.models import Count
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from audit.core.documents.charts import Chart
from audit.core.documents.document import (
    Cell,
    Instant,
    Link,
    Section,
    figure_columns,
    is_figure,
    shades,
    shown,
)
from audit.core.documents.drawing import Drawing
from audit.core.period_form import PeriodForm
from audit.disputes import summary
from audit.disputes.case import Case
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import BadSeal
from audit.models import Dispute, Finding, Job, Result, Shift
from audit.reports.views import REPORTS
from audit.staff import licences
from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.models import House, Role, Staff
from tables.wording.labels import PAYOUT_KINDS, SPOTS
from tables.wording.money import money, text_money
from tables.wording.steps import in_words

register = template.Library()
register.filter("shown", shown)
register.filter("money", money)
register.filter("amount", text_money)
register.filter("spot", lambda spot: SPOTS[spot])
register.filter("payout_kind", lambda kind: PAYOUT_KINDS.get(kind))

SEAL_IS_LATE = timedelta(minutes=1)


@register.filter
def instant(moment: datetime) -> str:
    return shown(Instant(moment))


@register.filter
def holds(staff: Staff, roles: str) -> bool:
    return staff.holds(*roles.split())


def _row(cells: Sequence[Cell], shaded: Iterable[int] = ()) -> str:
    """Not in the template, which takes many times as long over a floor's thousands of cells."""
    return mark_safe("".join(map(_cell, cells, chain(shaded, repeat(0)))))


def _cell(value: Cell, shade: int) -> str:
    text = html.escape(str(shown(value)))
    if isinstance(value, Link):
        return f'<td><a href="{html.escape(value.url)}">{text}</a></td>'
    if shade:
        return f'<td class="number heat-{shade}">{text}</td>'
    kind = ' class="number"' if is_figure(value) else ' class="nowrap"' * (type(value) is date)
    return f"<td{kind}><bdi>{text}</bdi></td>"


@register.inclusion_tag("admin/audit/sheet.html")
def sheet(section: Section) -> dict[str, Any]:
    figures = figure_columns(section)
    return {
        "section": section,
        "has_chart": section.chart is not None,
        "columns": list(zip(section.columns, figures, strict=False)),
        "rows": [*map(_row, section.rows, shades(section) if section.is_shaded else repeat(()))],
        "total": _row(section.total),
    }


@register.inclusion_tag("charts/figure.html")
def chart(made: Chart | None) -> dict[str, Any]:
    """A template calls a document's LazyChart as it looks it up, so this gets the chart."""
    return {"drawing": made and Drawing(made)}


@register.inclusion_tag("admin/audit/cards.html")
def cards(written: list[str]) -> dict[str, Any]:
    return {
        "cards": [(card, in_words(card), card is FACE_DOWN) for card in map(parse_card, written)]
    }


@register.simple_tag
def unreviewed(reader: Staff) -> int:
    shifts = Shift.objects.filter(reader.scope.by(), unreviewed__gt=0)
    return sum(shifts.values_list("unreviewed", flat=True))


@register.inclusion_tag("admin/audit/tabs.html", takes_context=True)
def report_tabs(context: template.Context, current: str = "") -> dict[str, Any]:
    """The reports that are for a period keep the one that was chosen."""
    request, reader = context["request"], context["user"]
    kept = {name: value for name in PeriodForm.base_fields if (value := request.GET.get(name))}
    pit, floor, *others = [
        (each.name, each.title, reverse("report", args=[each.name], query=kept)) for each in REPORTS
    ]
    watching = [
        ("luck", _("Luck or leak"), reverse("luck", query=kept)),
        ("findings", _("Findings"), reverse("findings")),
    ]
    month, files = (
        ("month", _("The month"), reverse("month")),
        ("files", _("Files"), reverse("files", query=kept)),
    )
    every = [pit, month, floor, *watching, *others, files]
    return {
        "tabs": every if reader.holds(Role.MANAGER, Role.AUDITOR) else watching,
        "current": current,
    }


@register.simple_tag
def expiring_licences(reader: Staff) -> Section:
    return licences.expiring(reader)


@register.simple_tag
def open_findings(reader: Staff) -> int:
    return Finding.within(reader.scope).filter(closed=None).count()


@register.inclusion_tag("admin/audit/failures.html")
def failed_jobs() -> dict[str, Any]:
    return {"failed": Job.objects.exclude(error="").order_by("-ran")[:20]}


@register.inclusion_tag("admin/audit/queue.html")
def audit_queue() -> dict[str, Any]:
    now, folder = timezone.now(), Folder.ours()
    jobs = {job.name: job for job in Job.objects.all()}
    try:
        checkpoint = folder.latest()
    except BadSeal:
        checkpoint = None  # the sealer's own error says why
    sealed = jobs["seal"].succeeded if "seal" in jobs else None
    return {
        "today": House.current().gaming_day(now),
        "disputes": Dispute.objects.filter(status__in=["open", "settled"]).order_by("due", "id")[
            :50
        ],
        "mismatches": Result.objects.filter(mismatches__gt=0, is_final=False).order_by("-shift")[
            :20
        ],
        "to_sign": Result.objects.filter(is_final=False, has_drop=True)
        .values_list("gaming_day")
        .annotate(Count("shift"))
        .order_by("gaming_day")[:20],
        "checkpoint": checkpoint,
        "sealed": sealed,
        "seal_is_late": sealed is None or now - sealed > SEAL_IS_LATE,
        "verified": jobs.get("verify"),
        "breaks": folder.breaks(),
    }


@register.simple_tag
def unpaid_disputes(reader: Staff) -> Section:
    rounds = Dispute.objects.filter(reader.scope.by_round(), unpaid__gt=0).values_list(
        "round", flat=True
    )
    unpaid = [case for case in Case.on_rounds(rounds.order_by("id")[:50]) if case.unpaid]
    return summary.dispute_section(_("Disputes to pay"), unpaid)
