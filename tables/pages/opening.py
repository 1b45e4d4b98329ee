"""Opening a shift from the pit screen, with or without a count of the tray."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.blackjack.refusals import Refusal
from tables.floor import book, states
from tables.floor.access import pins
from tables.floor.kinds import Sender
from tables.floor.shifts.working import ShiftOpened
from tables.models import Role, Table
from tables.models.lockout import LockedOut
from tables.pages.base import for_roles, staff_of
from tables.wording.money import money, stored
from tables.wording.speech import said

_DIGITS = r"^[0-9]{1,12}\Z"


class OpeningForm(forms.Form):
    number = forms.RegexField(
        _DIGITS, label=gettext_lazy("A dealer's staff number"), required=False
    )
    pin = forms.RegexField(
        _DIGITS,
        label=gettext_lazy("Their PIN"),
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, data: Any, values: tuple[int, ...]) -> None:
        super().__init__(data, label_suffix="")
        self.values = {f"chip_{value}": value for value in values}
        for name, value in self.values.items():
            label = _("Chips of {value}").format(value=money(value))
            self.fields[name] = forms.IntegerField(
                label=label, min_value=0, max_value=10**6, required=False
            )
        self.order_fields(list(self.values))

    @property
    def chips(self) -> dict[str, int] | None:
        """None if nobody counted, which is not the same as an empty tray."""
        counts = {stored(value): self.cleaned_data[name] for name, value in self.values.items()}
        if all(count is None for count in counts.values()):
            return None
        return {value: count for value, count in counts.items() if count}

    def witness(self) -> int | None:
        number, pin = self.cleaned_data["number"], self.cleaned_data["pin"]
        if not number:
            return None
        return pins.identify(number, pin, [Role.DEALER], None, timezone.now()).pk


@for_roles(Role.SUPERVISOR)
def page(request: HttpRequest, table: str) -> HttpResponse:
    state = states.current(get_object_or_404(Table, pk=table).code)
    form = OpeningForm(request.POST if request.method == "POST" else None, state.setup.chips.values)
    if form.is_valid():
        try:
            origin = Sender(staff_of(request).pk, approver=form.witness())
            book.enter_or_raise(table, ShiftOpened(chips=form.chips), origin)
        except (Refusal, pins.WrongPin, pins.LacksRole, LockedOut) as error:
            form.add_error(None, said(error))
        else:
            messages.success(request, _("The shift at {table} is open.").format(table=table))
            return redirect("pit")
    return render(request, "floor/opening.html", {"table": table, "form": form})
