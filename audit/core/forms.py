"""Forms that end in an act at a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy

from audit.core import indexing
from tables.errors import Malformed, Refusal
from tables.floor import book
from tables.floor.access import pins
from tables.floor.kinds import Sender, TablePayload
from tables.models import Note, Staff
from tables.models.lockout import LockedOut
from tables.models.staff import STAFF_NUMBER
from tables.pages.base import staff_of
from tables.wording.messages import message_of

REFUSALS = Refusal, pins.WrongPin, pins.LacksRole, LockedOut


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """Show a refusal that the block raises as an error of the form."""
    try:
        yield
    except (*REFUSALS, Malformed) as error:
        form.add_error(None, message_of(error))


class WitnessedForm(forms.Form):
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=500)
    number = forms.RegexField(STAFF_NUMBER, label=gettext_lazy("A second person's staff number"))
    pin = forms.RegexField(
        r"^[0-9]{1,12}\Z",
        label=gettext_lazy("Their PIN"),
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields([name for name in self.fields if name not in WitnessedForm.base_fields])

    def second(self) -> Staff:
        """Return the second person. Raise one of REFUSALS if their number or PIN is wrong."""
        number, pin = self.cleaned_data["number"], self.cleaned_data["pin"]
        return pins.identify(number, pin, pins.WITNESSES, None, timezone.now())


def entered(request: HttpRequest, form: forms.Form, table: str, act: TablePayload) -> bool:
    """Enter an act at a table. Return False if it is refused, with the reason on the form."""
    sender, data = Sender(staff_of(request).pk), form.cleaned_data
    try:
        if isinstance(form, WitnessedForm):
            second = form.second()
            sender = sender._replace(approver=second.pk, reason=Note.keep(data["reason"]))
        book.enter_or_raise(table, act, sender)
    except REFUSALS as error:
        form.add_error(None, message_of(error))
        return False
    indexing.keep_up()
    return True
