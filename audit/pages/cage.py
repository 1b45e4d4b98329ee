"""The cashier's pages: slips to confirm, and drops to enter."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit import following
from audit.admin.base import render
from audit.admin.words import together
from audit.cage import drops
from audit.exports.document import Section, shown
from audit.models import Shift, Slip
from audit.pages.acts import WitnessedForm, entered
from audit.people import People
from audit.reports.tray import text
from tables.admin.amounts import AmountField
from tables.blackjack.refusals import Malformed, Refusal
from tables.floor.acts import Act
from tables.floor.ledger import Ledger
from tables.models import Role
from tables.money import amount_of
from tables.pages.access import for_roles, holds, staff_of
from tables.speech import said
from tables.spreadsheets import MAX_BYTES

_SLIPS = {
    "fill": gettext_lazy("Fill slip {number}"),
    "credit": gettext_lazy("Credit slip {number}"),
}
_WAITING = Shift.objects.filter(closed__isnull=False, has_drop=False).order_by("table", "id")


@for_roles(Role.CASHIER, Role.SUPERVISOR, Role.AUDITOR)
def page(request: HttpRequest) -> HttpResponse:
    following.catch_up()
    return render(
        request,
        "cage",
        title=_("The cage"),
        slips=Slip.objects.order_by("-status", "-number")[:100],
        waiting=_WAITING[:500],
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
        "slip",
        title=str(_SLIPS[row.type]).format(number=number),
        slip=row,
        chips=Section(
            "", (_("Chip"), _("Count"), _("Amount")), lines, [_("Total"), "", amount_of(row.total)]
        ),
        signed=Section("", (), signed),  # type: ignore[arg-type]
        confirming=confirming if may["confirm"] and row.status == "waiting" else None,
        voiding=voiding if may["void"] and row.status != "void" else None,
    )


class ShiftsField(forms.ModelMultipleChoiceField[Shift]):
    def label_from_instance(self, obj: Shift) -> str:
        return _("Shift {shift}, opened {time}").format(shift=obj.pk, time=shown(obj.opened))


class DropForm(forms.Form):
    shifts = ShiftsField(
        _WAITING,
        label=gettext_lazy("The box was on the table for"),
        widget=forms.CheckboxSelectMultiple,
    )
    cash = AmountField(label=gettext_lazy("Cash counted"))


@for_roles(Role.CASHIER)
def drop(request: HttpRequest) -> HttpResponse:
    shift = request.GET.get("shift", "")
    first = get_object_or_404(Shift, pk=int(shift[:15]) if shift.isdecimal() else 0)
    form = DropForm(request.POST or None, initial={"shifts": [first.pk]})
    field: Any = form.fields["shifts"]
    field.queryset = _WAITING.filter(table=first.table)
    if form.is_valid():
        entry = {
            "shifts": [each.pk for each in form.cleaned_data["shifts"]],
            "cash": text(form.cleaned_data["cash"]),
        }
        if entered(request, form, first.table, Act("drop", entry)):
            messages.success(request, _("The drop of {table} is in.").format(table=first.table))
            return redirect("cage")
    title = _("The drop of {table}").format(table=first.table)
    return render(request, "form", title=title, form=form, button=_("Enter it"))


class ImportForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("File"),
        help_text=gettext_lazy(
            "CSV or XLSX, with columns for the table, the amount, and the date or shift."
        ),
    )


@for_roles(Role.CASHIER)
def import_drops(request: HttpRequest) -> HttpResponse:
    if "previewed" in request.POST:
        return _load(request)
    form, found = ImportForm(request.POST or None, request.FILES or None), None
    if form.is_valid():
        following.catch_up()
        file = form.cleaned_data["file"]
        try:
            found = drops.preview(file.read(MAX_BYTES + 1), file.name)
        except Malformed as error:
            form.add_error("file", str(error))
    context: dict[str, object] = {}
    if found:
        days = Shift.objects.in_bulk([each.shifts[0] for each in found.drops])
        rows: Any = [
            [
                str(d.row),
                d.table,
                days[d.shifts[0]].gaming_day,
                ", ".join(map(str, d.shifts)),
                amount_of(d.cash),
            ]
            for d in found.drops
        ]
        total: Any = [_("Total"), "", "", "", amount_of(sum(each.cash for each in found.drops))]
        context = {"problems": found.problems, "previewed": signing.dumps(found[:2], salt="drops")}
        context["preview"] = Section(
            _("Preview"),
            (_("Row"), _("Table"), _("Gaming day"), _("Shifts"), _("Cash")),
            rows,
            total,
        )
        context["previewed"] = None if found.problems else context["previewed"]
    return render(request, "import", title=_("Import the drop"), form=form, **context)


def _load(request: HttpRequest) -> HttpResponse:
    try:
        digest, rows = signing.loads(request.POST["previewed"], salt="drops")
        drops.load(digest, [drops.Drop(*row) for row in rows], staff_of(request))
    except (Refusal, signing.BadSignature) as error:
        messages.error(request, _("Nothing was loaded. {why}").format(why=said(error)))
        return redirect("import-drops")
    messages.success(request, _("Drops loaded: {count}.").format(count=len(rows)))
    return redirect("cage")
