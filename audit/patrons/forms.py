"""The forms of the patrons' pages."""

from datetime import datetime
from typing import Any, cast

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents.document import shown
from audit.models import Payment
from audit.patrons.documents import DIRECTIONS
from tables.blackjack.spots import BETTORS
from tables.errors import Malformed, Refusal
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.patrons import register
from tables.floor.patrons.seats import SeatChanged, seat_guest
from tables.models import House, Patron
from tables.models.card_numbers import LONGEST_SWIPE
from tables.pages.fields import AmountField, DayField
from tables.wording.labels import SPOTS, label
from tables.wording.messages import isolated, message_of
from tables.wording.money import money
from tables.wording.steps import place


class PatronField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("label", gettext_lazy("Card number"))
        super().__init__(max_length=LONGEST_SWIPE, **options)

    def clean(self, value: Any) -> Patron | None:
        card = super().clean(value)
        try:
            return register.holder_of(card).person if card else None
        except Refusal as refusal:
            raise forms.ValidationError(message_of(refusal)) from None


class WhoForm(forms.Form):
    """Someone with a card, or a guest who is described."""

    patron = PatronField(required=False)
    guest = forms.CharField(
        label=gettext_lazy("Or describe a guest"), required=False, max_length=200
    )
    may_be_nobody = False

    def clean(self) -> dict[str, Any]:
        given = [name for name in ("patron", "guest") if self.data.get(name, "").strip()]
        if len(given) == 2 or not (given or self.may_be_nobody):
            raise forms.ValidationError(_("Give either a card number or a description."))
        return self.cleaned_data


def enter_seating(table: str, act: SeatChanged, guest: str, sender: Sender) -> None:
    """Change a seat, for a new guest if one is described. Raise what the form should show."""
    outcome = seat_guest(table, act, guest, sender) if guest else book.enter(table, act, sender)
    if outcome.record.kind == SeatChanged.kind and outcome.refusal:
        if SeatChanged.of(outcome.record).taken:
            raise Malformed(_("This patron is excluded. The seat stays with whoever had it."))
        raise Malformed(_("This patron is excluded. Free the seat once they have left it."))
    if outcome.refusal:
        raise outcome.refusal


class TableDayForm(forms.Form):
    table = forms.CharField(max_length=12)
    day = DayField()


class NamingForm(WhoForm):
    field_order = ["payments"]

    def __init__(self, data: Any, payments: list[Payment]) -> None:
        super().__init__(data)
        self.fields["payments"] = forms.MultipleChoiceField(
            label=_("Payments"),
            choices=[(each.pk, _in_words(each)) for each in payments],
            initial=[each.pk for each in payments] if len(payments) == 1 else [],
            widget=forms.CheckboxSelectMultiple,
        )
        self.order_fields(self.field_order)


def _in_words(payment: Payment) -> str:
    seat = place(payment.seat, payment.spot) if payment.seat else ""
    parts = shown(payment.time), payment.stream, seat, label(payment.kind), money(payment.amount)
    return " · ".join(isolated(part) for part in parts if part)


class SeatForm(WhoForm):
    seat = forms.TypedChoiceField(label=gettext_lazy("Seat"), coerce=int)
    spot = forms.ChoiceField(label=gettext_lazy("Bet"), choices=[(s, SPOTS[s]) for s in BETTORS])
    since = forms.TimeField(
        label=gettext_lazy("Since"),
        required=False,
        widget=forms.TimeInput(attrs={"type": "time"}),
        help_text=gettext_lazy("If this is empty, from now."),
    )
    chips = AmountField(label=gettext_lazy("Chips taken away"), required=False)
    field_order = ["seat", "spot"]
    may_be_nobody = True

    def __init__(self, data: Any, seats: int) -> None:
        super().__init__(data)
        cast(forms.ChoiceField, self.fields["seat"]).choices = [(n, n) for n in range(1, seats + 1)]

    def clean_since(self) -> datetime | None:
        time = self.cleaned_data["since"]
        return None if time is None else House.current().last_showed(time, timezone.now())


class MergeForm(forms.Form):
    into = PatronField(label=gettext_lazy("The card number that they really have"))


class PaidField(AmountField):
    def validate(self, value: Any) -> None:
        super().validate(value)
        if value == 0:
            raise forms.ValidationError(_("It must be more than 0."))


class CageForm(forms.Form):
    patron = PatronField()
    direction = forms.ChoiceField(
        label=gettext_lazy("Kind"), choices=list(reversed(DIRECTIONS.items()))
    )
    amount = AmountField(label=gettext_lazy("Amount"))
    replaces = forms.IntegerField(
        required=False, min_value=1, max_value=2**53, widget=forms.HiddenInput
    )


class RepaymentForm(forms.Form):
    amount = PaidField(label=gettext_lazy("Amount"))
    paid_with = forms.ChoiceField(
        label=gettext_lazy("Paid with"),
        choices=[("cash", gettext_lazy("Cash")), ("chips", gettext_lazy("Chips"))],
    )


class ClosingForm(forms.Form):
    case = forms.IntegerField(min_value=1, max_value=2**53, widget=forms.HiddenInput)
    reference = forms.CharField(label=gettext_lazy("Reference"), max_length=200)


class ErasingForm(forms.Form):
    sure = forms.BooleanField(
        label=gettext_lazy("I know that this cannot be undone"), label_suffix=""
    )
