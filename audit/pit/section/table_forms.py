"""What a supervisor does for a whole table: slips, counts, its shift and its dealer."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from audit.core import indexing
from audit.models import Shift
from audit.pit.section.tiles import ended_visits
from audit.pit.trays import Level, levels
from tables.floor import book, job_requests
from tables.floor.access import pins
from tables.floor.kinds import Sender, TablePayload
from tables.floor.patrons import markers
from tables.floor.patrons.ratings import PatronRated
from tables.floor.shifts.working import ChangeShift, DealerChanged, ShiftClosed, ShiftOpened
from tables.floor.state import TableState
from tables.floor.tray import slips
from tables.floor.tray.counts import TrayCounted
from tables.floor.tray.ledger import Ledger
from tables.models import Role
from tables.pages.confirming import confirm
from tables.pages.counting import CountForm
from tables.pages.fields import AmountField
from tables.pages.opening import OpeningForm
from tables.wording.labels import CODES, FIGURES, label
from tables.wording.messages import isolated
from tables.wording.money import from_stored, money, stored

_MOST_TRAYS = 2  # that a slip may be worth, beyond what the tray lacks, before it is queried


class TableForm(forms.Form):
    title: ClassVar[StrOrPromise | None]
    names_patrons: ClassVar[bool] = False

    shift = forms.CharField(widget=forms.HiddenInput, required=False)  # that the page was opened in

    def __init__(self, data: Any, state: TableState) -> None:
        super().__init__(data, initial={"shift": state.shift}, label_suffix="")
        self.state, self.table = state, state.table

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("shift") != str(self.state.shift or ""):
            raise forms.ValidationError(_("The shift has changed. Open this page again."))
        return self.cleaned_data

    def enter(self, sender: Sender) -> str:
        """Enter the act, and return what was done in words. Raise Refusal if it is refused."""
        raise NotImplementedError


class DealerForm(TableForm):
    title = gettext_lazy("Sign a dealer in")

    number, pin = OpeningForm.base_fields["number"], OpeningForm.base_fields["pin"]

    def dealer(self) -> int | None:
        number, pin = self.cleaned_data["number"], self.cleaned_data["pin"]
        return (
            pins.identify(number, pin, [Role.DEALER], None, timezone.now()).pk if number else None
        )

    def enter(self, sender: Sender) -> str:
        dealer = self.dealer()
        book.enter_or_raise(self.table, DealerChanged(dealer), Sender(dealer) if dealer else sender)
        return _("Change of dealer") if dealer else _("No dealer")


class ChipsForm(TableForm, CountForm):
    needs_chips = True
    no_chips = gettext_lazy("Count the chips. For an empty tray, enter a 0.")

    def __init__(self, data: Any, state: TableState) -> None:
        super().__init__(data, state)
        self.ask_for_chips(state.setup.chips.values, standing={})

    def clean(self) -> dict[str, Any]:
        if self.needs_chips and self.chips is None and not self.errors:
            raise forms.ValidationError(self.no_chips)
        return super().clean()


class FillForm(ChipsForm):
    title, type = capfirst(CODES["fill"]), "fill"
    no_chips = gettext_lazy("Enter the number of each chip.")

    @cached_property
    def level(self) -> Level | None:
        """The tray's level, if it is known what a full one holds."""
        indexing.keep_up()
        found = levels(Shift.objects.filter(pk=self.state.shift or 0)).get(self.table)
        return found if found and found.full else None

    @property
    def lead(self) -> str:
        if self.type == "fill" and self.level and (needed := self.level.fill_to()):
            return f"{_('A fill that would restore it')}: {money(needed)}"
        return ""

    def clean(self) -> dict[str, Any]:
        """Ask about a slip so large that its amount was probably typed as a number of chips."""
        cleaned = super().clean()
        amount = sum(from_stored(value) * count for value, count in (self.chips or {}).items())
        if self.level and amount > _MOST_TRAYS * self.level.full + self.level.fill_to():
            message = _("These chips come to {amount}. Each box takes a number of chips.")
            confirm(self, [isolated(message.format(amount=money(amount)))])
        return cleaned

    def enter(self, sender: Sender) -> str:
        outcome = slips.issue(self.table, self.type, self.chips or {}, sender)
        if outcome.refusal:
            raise outcome.refusal
        slip = slips.SlipIssued.of(outcome.record)
        message = _("{slip}, for {amount}, waits for the cage to confirm it.")
        return message.format(slip=slip.sentence(), amount=money(slip.amount))


class CreditForm(FillForm):
    title, type = capfirst(CODES["credit"]), "credit"


class TrayForm(ChipsForm, DealerForm):
    """A count, which a dealer confirms with their PIN."""

    title = gettext_lazy("Count the tray")

    def act(self) -> TablePayload:
        return TrayCounted(chips=self.chips)

    def enter(self, sender: Sender) -> str:
        book.enter_or_raise(self.table, self.act(), sender._replace(approver=self.dealer()))
        return self.result(Ledger.of(self.state.shift or 0))

    def result(self, ledger: Ledger) -> str:
        count = ledger.closer if ledger.closed else ledger.counts[-1]
        win = ledger.estimated_win(count) if count else None
        return f"{FIGURES['estimated_win']}: {_('not counted') if win is None else money(win)}"


class OpenForm(TrayForm):
    title, needs_chips = gettext_lazy("Open the shift"), False

    def act(self) -> TablePayload:
        return ShiftOpened(chips=self.chips)

    def result(self, ledger: Ledger) -> str:
        return _("The shift is open.")


class CloseForm(TrayForm):
    """Closes a counted table. It needs a count, since the win can be known in no other way."""

    title = gettext_lazy("Close the shift")

    terminal = AmountField(label=FIGURES["terminal"], required=False)
    goes_on = forms.BooleanField(
        label=gettext_lazy("Open the next shift with this count"), label_suffix="", required=False
    )

    def __init__(self, data: Any, state: TableState) -> None:
        super().__init__(data, state)
        if not state.setup.terminal:
            del self.fields["terminal"]

    def act(self) -> TablePayload:
        total = self.cleaned_data.get("terminal")
        kind = ChangeShift if self.cleaned_data["goes_on"] else ShiftClosed
        return kind(chips=self.chips, terminal=None if total is None else stored(total))

    def enter(self, sender: Sender) -> str:
        done = super().enter(sender)
        job_requests.request("audit.reconcile", self.state.shift)
        return f"{_('The shift is closed.')} {done}"


class RepaymentForm(TableForm):
    title = gettext_lazy("Repay a marker")

    marker = forms.IntegerField(label=gettext_lazy("Marker"), min_value=1, max_value=2**53)
    amount = AmountField(label=gettext_lazy("Amount"))
    paid_with = forms.ChoiceField(
        label=gettext_lazy("Paid with"),
        choices=lambda: [("chips", _("Chips")), ("cash", label("cash"))],
    )

    def clean_amount(self) -> int:
        if not (amount := self.cleaned_data["amount"]):
            raise forms.ValidationError(_("It must be more than 0."))
        return int(amount)

    def enter(self, sender: Sender) -> str:
        data = self.cleaned_data
        in_cash = data["paid_with"] == "cash"
        repaid = markers.MarkerRedeemed(data["marker"], stored(data["amount"]), in_cash)
        if refusal := markers.repay(self.table, repaid, sender).refusal:
            raise refusal
        return repaid.sentence()


class LateRatingForm(TableForm):
    title, names_patrons = gettext_lazy("Rate someone who has left"), True

    visit = forms.ChoiceField(label=gettext_lazy("Patron"))
    average_bet = AmountField(label=gettext_lazy("Average bet"))

    def __init__(self, data: Any, state: TableState) -> None:
        super().__init__(data, state)
        self.fields["visit"].choices = [("", "-"), *ended_visits(state.table)]  # type: ignore[attr-defined]

    def enter(self, sender: Sender) -> str:
        seq = int(self.cleaned_data["visit"].rpartition("-")[2])
        bet = self.cleaned_data["average_bet"]
        book.enter_or_raise(self.table, PatronRated(0, stored(bet), visit=seq), sender)
        return f"{_('Average bet')} {money(bet)}"


# By the last part of their addresses. All but the first are offered in an open shift.
FORMS: dict[str, type[TableForm]] = {
    "open": OpenForm,
    "count": TrayForm,
    "fill": FillForm,
    "credit": CreditForm,
    "repayment": RepaymentForm,
    "rating": LateRatingForm,
    "dealer": DealerForm,
    "close": CloseForm,
}
