"""The page on which limits are changed for many tables."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.forms import refusals_on
from audit.setup.limits import CHANGERS, Change
from tables.floor.kinds import Sender
from tables.models import Staff, Table
from tables.models.table import LIMITS
from tables.pages.base import for_roles, render, staff_of
from tables.pages.confirming import confirm
from tables.pages.fields import AmountField
from tables.trail import writer


def _as_shown(table: Table) -> str:
    """Return a tick box's value. It has the limits, so that a stale page undoes nobody's change."""
    return f"{table.code}:{table.min_bet}:{table.max_bet}"


class _Ticked(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        return True  # the form says which table has changed


class LimitsForm(forms.Form):
    tables = _Ticked(error_messages={"required": gettext_lazy("Tick at least one table.")})
    min_bet = AmountField(label=capfirst(gettext_lazy("minimum bet")), required=False)
    max_bet = AmountField(label=capfirst(gettext_lazy("maximum bet")), required=False)

    def __init__(self, data: Any, by: Staff) -> None:
        super().__init__(data)
        own = Table.objects.filter(by.scope.by("code")).select_related("venue")
        self.by, self.offered = by, {_as_shown(t): t for t in own.order_by("venue", "code")}

    def rows(self) -> list[tuple[str, Table, bool]]:
        ticked = {value.partition(":")[0] for value in self["tables"].value() or ()}
        return [(value, table, table.code in ticked) for value, table in self.offered.items()]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        limits = {name: data[name] for name in LIMITS if data.get(name) is not None}
        for name in (name for name, amount in limits.items() if not amount):
            self.add_error(name, _("A limit must be more than 0."))
        if self.errors:
            return data
        if not limits:
            raise forms.ValidationError(_("Give a minimum, a maximum or both."))
        if stale := [each.partition(":")[0] for each in data["tables"] if each not in self.offered]:
            message = _("The limits of {tables} have changed meanwhile. Look again, then save.")
            raise forms.ValidationError(message.format(tables=", ".join(stale)))
        self.change = Change({self.offered[each].code for each in data["tables"]}, limits, self.by)
        with refusals_on(self):
            confirm(self, self.change.warnings())
        return data


@for_roles(*CHANGERS)
@transaction.atomic
def page(request: HttpRequest) -> HttpResponse:
    is_sent, by = request.method == "POST", staff_of(request)
    if is_sent:
        writer.lock_house()
    form = LimitsForm(request.POST if is_sent else None, by)
    if form.is_valid():
        form.change.save(Sender(by.pk))
        done = _("Limits were set for {tables}").format(tables=", ".join(sorted(form.change.codes)))
        messages.success(request, done)
        return redirect("limits")
    return render(request, "setup/limits", title=_("Change tables' limits"), form=form)
