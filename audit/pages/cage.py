"""The cashier's first page, and a slip's."""

from decimal import Decimal

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit import following
from audit.exports.document import Section
from audit.models import Shift, Slip
from audit.pages.acts import WitnessedForm, entered
from audit.pages.drops import WAITING
from audit.people import People
from audit.words import together
from tables.floor.acts import Act
from tables.floor.ledger import Ledger
from tables.models import Role
from tables.money import amount_of
from tables.pages.access import for_roles, holds
from tables.pages.back_office import render

_SLIPS = {
    "fill": gettext_lazy("Fill slip {number}"),
    "credit": gettext_lazy("Credit slip {number}"),
}


@for_roles(Role.CASHIER, Role.SUPERVISOR, Role.AUDITOR)
def page(request: HttpRequest) -> HttpResponse:
    following.catch_up()
    return render(
        request,
        "audit/cage",
        title=_("The cage"),
        slips=Slip.objects.order_by("-status", "-number")[:100],
        waiting=WAITING[:500],
        counted=Shift.objects.filter(has_drop=True)[:30],
    )


@for_roles(Role.CASHIER, Role.SUPERVISOR, Role.AUDITOR)
def slip(request: HttpRequest, number: int) -> HttpResponse:
    following.catch_up()
    row, step = get_object_or_404(Slip, pk=number), request.POST.get("step")
    may = {
        "confirm": holds(request, Role.CASHIER),
        "void": holds(request, Role.CASHIER, Role.SUPERVISOR),
    }
    confirming = forms.Form(request.POST if step == "confirm" and may[step] else None)
    voiding = WitnessedForm(request.POST if step == "void" and may[step] else None)
    for form, kind in ((confirming, "slip-confirmed"), (voiding, "slip-void")):
        if form.is_valid() and entered(
            request, form, row.table, Act(kind, {"number": number, "shift": row.shift})
        ):
            return redirect(request.path)
    records = [r for r in Ledger.of(row.shift).records if r.entry.get("number") == number]
    people, chips = People(records), records[0].entry["chips"].items()
    lines = sorted(
        ([Decimal(value), count, Decimal(value) * count] for value, count in chips), reverse=True
    )
    steps = {"slip": _("Issued"), "slip-confirmed": _("Confirmed"), "slip-void": _("Voided")}
    signed = [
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
        "audit/slip",
        title=str(_SLIPS[row.type]).format(number=number),
        slip=row,
        chips=Section(
            "", (_("Chip"), _("Count"), _("Amount")), lines, [_("Total"), "", amount_of(row.total)]
        ),
        signed=Section("", (), signed),  # type: ignore[arg-type]
        confirming=confirming if may["confirm"] and row.status == "waiting" else None,
        voiding=voiding if may["void"] and row.status != "void" else None,
    )
