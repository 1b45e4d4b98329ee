"""What the back office's templates need: tables of cells, cards, and the first page's queue."""

from datetime import timedelta
from typing import Any

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.core.documents.document import (
    Section,
)
from audit.core.shell.tags import register
from audit.disputes import summary
from audit.disputes.case import Case
from audit.integrity.seals.folder import Folder
from audit.integrity.seals.notes import BadSeal
from audit.models import Dispute, Job, Result
from audit.staff import licences
from tables.models import House, Staff

SEAL_IS_LATE = timedelta(minutes=1)


@register.simple_tag
def expiring_licences(reader: Staff) -> Section:
    return licences.expiring(reader)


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
