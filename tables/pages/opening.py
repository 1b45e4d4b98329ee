"""Opening a shift from the pit screen, with or without a count of the tray."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.errors import Refusal
from tables.floor import book, states
from tables.floor.access import pins
from tables.floor.kinds import Sender
from tables.floor.shifts.working import ShiftOpened
from tables.models import Role, Table
from tables.models.lockout import LockedOut
from tables.models.staff import STAFF_NUMBER
from tables.pages.base import for_roles, staff_of
from tables.pages.counting import CountForm
from tables.wording.messages import message_of

_DIGITS = r"^[0-9]{1,12}\Z"


class OpeningForm(CountForm):
    number = forms.RegexField(
        STAFF_NUMBER, label=gettext_lazy("A dealer's staff number"), required=False
    )
    pin = forms.RegexField(
        _DIGITS,
        label=gettext_lazy("Their PIN"),
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, data: Any, values: tuple[int, ...]) -> None:
        super().__init__(data, label_suffix="")
        self.ask_for_chips(values, standing={})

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
            sender = Sender(staff_of(request).pk, approver=form.witness())
            book.enter_or_raise(table, ShiftOpened(chips=form.chips), sender)
        except (Refusal, pins.WrongPin, pins.LacksRole, LockedOut) as error:
            form.add_error(None, message_of(error))
        else:
            messages.success(request, _("The shift at {table} is open.").format(table=table))
            return redirect("pit")
    return render(request, "floor/opening.html", {"table": table, "form": form})
