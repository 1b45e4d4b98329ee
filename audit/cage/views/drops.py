"""The cashier's pages for the drop: entering one, and importing the count room's file."""

from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.cage import drops, repeats
from audit.cage.jobs import DropLoad
from audit.core import indexing, views
from audit.core.documents.document import Cell, Section, shown
from audit.core.forms import entered
from audit.models import Shift
from tables.errors import Malformed
from tables.files.cells import MAX_BYTES
from tables.floor.tray.cash import DropCounted
from tables.models import Role
from tables.pages.base import for_roles, render
from tables.pages.confirming import confirm
from tables.pages.fields import AmountField
from tables.wording.labels import FIGURES
from tables.wording.messages import message_of
from tables.wording.money import amount_of, money, stored

_SALT = "previewed-drops"
WAITING = Shift.objects.filter(closed__isnull=False, has_drop=False).order_by("table", "id")


class ShiftsField(forms.ModelMultipleChoiceField[Shift]):
    def label_from_instance(self, obj: Shift) -> str:
        return _("Shift {shift}, opened {time}").format(shift=obj.pk, time=shown(obj.opened))


class DropForm(forms.Form):
    shifts = ShiftsField(
        WAITING,
        label=gettext_lazy("The box was on the table for"),
        widget=forms.CheckboxSelectMultiple,
    )
    cash = AmountField(label=FIGURES["cash"])


@for_roles(Role.CASHIER, takes=["shift"])
def drop(request: HttpRequest) -> HttpResponse:
    shift = request.GET.get("shift", "")
    first = get_object_or_404(Shift, pk=int(shift[:15]) if shift.isdecimal() else 0)
    if first.has_drop and not request.POST:
        messages.info(request, _("Shift {shift} has its drop already.").format(shift=first.pk))
        return redirect("cage")
    form = DropForm(request.POST or None, initial={"shifts": [first.pk]})
    field: Any = form.fields["shifts"]
    field.queryset = WAITING.filter(table=first.table)
    if form.is_valid():
        shifts = [each.pk for each in form.cleaned_data["shifts"]]
        cash = form.cleaned_data["cash"]
        meant = confirm(form, repeats.of_drops([(shifts[0], cash)]))
        if meant and entered(request, form, first.table, DropCounted(shifts, stored(cash))):
            done = _("The drop of {table} is in: {amount}.")
            messages.success(request, done.format(table=first.table, amount=money(cash)))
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


class LoadForm(forms.Form):
    """The preview itself goes with the form, so that what is loaded is what was seen."""

    previewed = forms.CharField(widget=forms.HiddenInput)


@for_roles(Role.CASHIER)
def import_drops(request: HttpRequest) -> HttpResponse:
    if "previewed" in request.POST:
        return _load(request)
    form = ImportForm(request.POST or None, request.FILES or None)
    if not form.is_valid():
        return _page(request, form)
    indexing.keep_up()
    file = form.cleaned_data["file"]
    try:
        found = drops.preview(file.read(MAX_BYTES + 1))
    except Malformed as error:
        form.add_error("file", message_of(error))
        return _page(request, form)
    if found.problems:
        return _page(request, form, found)
    loading = LoadForm({"previewed": signing.dumps(found, salt=_SALT, compress=True)})
    confirm(loading, found.warnings)
    return _page(request, form, found, loading)


def _page(
    request: HttpRequest,
    form: ImportForm,
    found: drops.Preview | None = None,
    loading: LoadForm | None = None,
) -> HttpResponse:
    context = {"found": found, "preview": found and _preview(found), "loading": loading}
    return render(request, "audit/import", title=_("Import the drop"), form=form, **context)


def _preview(found: drops.Preview) -> Section:
    shifts = Shift.objects.in_bulk([drop.shifts[0] for drop in found.drops])
    columns = [_("Row"), _("Table"), _("Gaming day"), _("Shifts"), _("Cash"), _("Not read")]
    rows: list[list[Cell]] = [
        [
            str(row),
            table,
            shifts[ids[0]].gaming_day,
            ", ".join(map(str, ids)),
            amount_of(cash),
            found.unread[row],
        ]
        for row, table, ids, cash in found.drops
    ]
    total: list[Cell] = [_("Total"), "", "", "", amount_of(sum(d.cash for d in found.drops)), ""]
    return Section(_("Preview"), columns, rows, total)


def _load(request: HttpRequest) -> HttpResponse:
    loading = LoadForm(request.POST)
    indexing.keep_up()
    try:
        found = _previewed(request.POST["previewed"])
    except signing.BadSignature as error:
        messages.error(request, _("Nothing was loaded. {why}").format(why=message_of(error)))
        return redirect("import-drops")
    # Someone else may have booked the same cash since the preview.
    since = drops.repeated(found.digest, found.drops) if _is_waiting(found) else []
    if not confirm(loading, dict.fromkeys([*found.warnings, *since])):
        return _page(request, ImportForm(), found, loading)
    return views.started(request, DropLoad(found.digest, found.drops))


def _previewed(signed: str) -> drops.Preview:
    return msgspec.convert(signing.loads(signed, salt=_SALT), drops.Preview, str_keys=True)


def _is_waiting(found: drops.Preview) -> bool:
    firsts = [drop.shifts[0] for drop in found.drops]
    return WAITING.filter(pk__in=firsts).count() == len(firsts)
