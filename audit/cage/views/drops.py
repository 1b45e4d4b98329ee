"""The page on which a cashier types a drop."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.cage import repeats
from audit.core.documents.document import shown
from audit.core.forms import entered
from audit.models import Shift
from tables.floor.tray.cash import DropCounted
from tables.models import Role
from tables.pages.base import for_roles, render
from tables.pages.confirming import confirm
from tables.pages.fields import AmountField
from tables.wording.labels import FIGURES
from tables.wording.money import money, stored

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
