"""What the back office's templates need: tables of cells, cards, and the first page's queue."""

from django.utils.translation import gettext as _

from audit.core.documents.document import (
    Section,
)
from audit.core.shell.tags import register
from audit.disputes import summary
from audit.disputes.case import Case
from audit.models import Dispute
from audit.staff import licences
from tables.models import Staff


@register.simple_tag
def expiring_licences(reader: Staff) -> Section:
    return licences.expiring(reader)


@register.simple_tag
def unpaid_disputes(reader: Staff) -> Section:
    rounds = Dispute.objects.filter(reader.scope.by_round(), unpaid__gt=0).values_list(
        "round", flat=True
    )
    unpaid = [case for case in Case.on_rounds(rounds.order_by("id")[:50]) if case.unpaid]
    return summary.dispute_section(_("Disputes to pay"), unpaid)
