"""The cashier's first page, and a slip's."""

from decimal import Decimal

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.cage.views.drops import WAITING
from audit.core import indexing
from audit.core.documents.document import Cell, Section
from audit.core.forms import WitnessedForm, entered
from audit.core.people import People
from audit.models import Shift, Slip
from tables.floor.tray.ledger import Ledger, Paperwork
from tables.floor.tray.slips import SlipConfirmed, SlipEnded, SlipIssued, SlipVoided
from tables.models import Role
from tables.pages.base import for_roles, holds, render, require_table, scope_of
from tables.records.envelope import Record
from tables.wording.messages import together
from tables.wording.money import amount_of

_SLIPS = {
    "fill": gettext_lazy("Fill slip {number}"),
    "credit": gettext_lazy("Credit slip {number}"),
}


@for_roles(Role.CASHIER, Role.SUPERVISOR, Role.AUDITOR)
def page(request: HttpRequest) -> HttpResponse:
    indexing.keep_up()
    own = scope_of(request).by()
    return render(
        request,
        "cage/cage",
        title=_("The cage"),
        slips=Slip.objects.filter(own).order_by("-status", "-number")[:100],
        waiting=WAITING.filter(own)[:500],
        counted=Shift.objects.filter(own, has_drop=True)[:30],
    )


@for_roles(Role.CASHIER, Role.SUPERVISOR, Role.AUDITOR)
def slip(request: HttpRequest, number: int) -> HttpResponse:
    indexing.keep_up()
    row, step = get_object_or_404(Slip, pk=number), request.POST.get("step")
    require_table(request, row.table)
    may = {
        "confirm": holds(request, Role.CASHIER),
        "void": holds(request, Role.CASHIER, Role.SUPERVISOR),
    }
    confirming = forms.Form(request.POST if step == "confirm" and may[step] else None)
    voiding = WitnessedForm(request.POST if step == "void" and may[step] else None)
    for form, ended in ((confirming, SlipConfirmed), (voiding, SlipVoided)):
        if form.is_valid() and entered(request, form, row.table, ended(number, shift=row.shift)):
            return redirect(request.path)
    records = [record for record in Ledger.of(row.shift).records if _is_about(record, number)]
    people, chips = People(records), (SlipIssued.of(records[0]).chips or {}).items()
    stacks = sorted(((Decimal(value), count) for value, count in chips), reverse=True)
    lines: list[list[Cell]] = [[value, count, value * count] for value, count in stacks]
    steps = {
        SlipIssued.kind: _("Issued"),
        SlipConfirmed.kind: _("Confirmed"),
        SlipVoided.kind: _("Voided"),
    }
    signed: list[list[Cell]] = [
        [
            steps[r.kind],
            r.moment,
            together(filter(None, map(people.name, (r.by, r.approver)))),
            people.text(r.reason),
        ]
        for r in records
    ]
    return render(
        request,
        "cage/slip",
        title=str(_SLIPS[row.type]).format(number=number),
        slip=row,
        chips=Section(
            "", (_("Chip"), _("Count"), _("Amount")), lines, [_("Total"), "", amount_of(row.total)]
        ),
        signed=Section("", (), signed),
        confirming=confirming if may["confirm"] and row.status == "waiting" else None,
        voiding=voiding if may["void"] and row.status != "void" else None,
    )


def _is_about(record: Record, number: int) -> bool:
    paper = Paperwork.of(record)
    return isinstance(paper, SlipIssued | SlipEnded) and paper.number == number
