"""One form for all that happens at a seat: an amount, and a key that says what it is."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.patrons.public import WhoForm, enter_seating
from audit.pit.section.tiles import Seat
from tables.floor import book
from tables.floor.kinds import Sender
from tables.floor.patrons import markers
from tables.floor.patrons.ratings import PatronRated
from tables.floor.patrons.seats import SeatChanged
from tables.floor.state import TableState
from tables.floor.tray.cash import BoughtIn, ChipsCashed
from tables.floor.tray.ledger import CASH_OUT
from tables.models import Policy
from tables.pages.fields import AmountField
from tables.wording.labels import label
from tables.wording.money import money, stored

BUY_INS = ("cash", "cashless", "voucher")
RATE, MARKER, SIT, LEAVE = "rate", "marker", "sit", "leave"
ENTER = "enter"  # which a card reader presses too, so it must never enter an amount


class SeatForm(WhoForm):
    amount = AmountField(label=gettext_lazy("Amount"), required=False)
    whole_visit = forms.BooleanField(
        label=gettext_lazy("The average bet is for the whole visit"),
        label_suffix="",
        required=False,
    )
    act = forms.ChoiceField()
    # The shift and the patron that the page showed, so that nothing is entered for others.
    shown = forms.CharField(widget=forms.HiddenInput)

    may_be_nobody = True

    def __init__(self, data: Any, state: TableState, seat: Seat | None) -> None:
        self.state, self.seat, self.sitter = state, seat, seat.patron if seat else None
        self.now_shown = f"{state.shift} {self.sitter.pk if self.sitter else ''}".strip()
        super().__init__(data, initial={"shown": self.now_shown}, label_suffix="")
        self.fields["amount"].widget.attrs |= {"autofocus": True, "autocomplete": "off"}
        self.fields["act"] = forms.ChoiceField(
            choices=[(ENTER, ""), *self.buy_ins(), *self.others()]
        )
        if seat is None or self.sitter:
            del self.fields["patron"], self.fields["guest"]
        if seat is None or seat.average_bet is None:
            del self.fields["whole_visit"]

    def buy_ins(self) -> list[tuple[str, str]]:
        return [(kind, label(kind)) for kind in BUY_INS]

    def others(self) -> list[tuple[str, str]]:
        lends = self.sitter and not (self.state.setup.training or Policy.objects.get().no_credit)
        offered = [
            (RATE, _("Average bet"), self.seat),
            (MARKER, _("Marker"), lends),
            (CASH_OUT, _("Cash their chips"), self.state.setup.cashes_chips),
            (SIT, _("Only seat them"), self.seat and not self.sitter),
            (LEAVE, _("They leave"), self.sitter),
        ]
        return [(act, words) for act, words, is_offered in offered if is_offered]

    @property
    def newcomer(self) -> bool:
        return bool(self.cleaned_data.get("patron") or self.cleaned_data.get("guest"))

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("shown") != self.now_shown:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["shown"] = self.now_shown  # type: ignore[index]
            raise forms.ValidationError(_("The seat has changed. Check it, and tap again."))
        data = super().clean()
        if self.errors:
            return data
        if data["act"] == ENTER:
            if data["amount"] is not None or not self.newcomer:
                raise forms.ValidationError(_("Tap the key that says what the amount is."))
            data["act"] = SIT
        if data["act"] in (RATE, SIT) and not (self.sitter or self.newcomer):
            raise forms.ValidationError(_("Give either a card number or a description."))
        if data["amount"] is None and data["act"] not in (SIT, LEAVE):
            self.add_error("amount", _("Enter the amount first."))
        elif data["amount"] == 0 and data["act"] not in (SIT, LEAVE, RATE):
            self.add_error("amount", _("It must be more than 0."))
        return data

    def seat_newcomer(self, sender: Sender) -> None:
        data, table = self.cleaned_data, self.state.table
        if not (self.seat and self.newcomer):
            return
        act = SeatChanged(self.seat.number, data["patron"].pk if data["patron"] else None)
        enter_seating(table, act, data["guest"], sender)

    def enter(self, sender: Sender) -> str:
        """Enter the act, and return what was done in words. Raise Refusal if it is refused."""
        act, amount = self.cleaned_data["act"], self.cleaned_data["amount"]
        table, seat = self.state.table, self.seat.number if self.seat else 0
        if act == SIT:
            return _("Seated")
        if act == LEAVE:
            chips = None if amount is None else stored(amount)
            book.enter_or_raise(table, SeatChanged(seat, chips=chips), sender)
            return _("The seat is free")
        if act == MARKER:
            outcome = markers.issue(table, seat, amount, sender)
            if outcome.refusal:
                raise outcome.refusal
            return markers.MarkerIssued.of(outcome.record).sentence()
        if act == RATE:
            whole = self.cleaned_data.get("whole_visit", False)
            book.enter_or_raise(table, PatronRated(seat, stored(amount), whole_visit=whole), sender)
            return f"{_('Average bet')} {money(amount)}"
        if act == CASH_OUT:
            book.enter_or_raise(table, cashed := ChipsCashed(stored(amount), seat or None), sender)
            return cashed.sentence()
        book.enter_or_raise(table, BoughtIn(stored(amount), act, seat or None), sender)
        return f"{_('Buy-in')} {money(amount)}, {label(act)}"
