"""A form for each step of a dispute, with who may take it and when."""

from collections.abc import Iterable
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.forms import WitnessedForm
from audit.disputes import steps, warnings
from audit.disputes.case import Case
from audit.disputes.events import CAGE, MAX_FILE, Source, source_name
from tables.blackjack.rules import SEATS
from tables.models import Role, Staff, Table
from tables.pages.fields import AmountField, DayField
from tables.pages.texts import LongTextField
from tables.wording.money import money


class OpenForm(forms.Form):
    round = forms.CharField(
        label=gettext_lazy("Round"), max_length=40, help_text=gettext_lazy("Such as BJ1-38.")
    )
    seat = forms.IntegerField(label=gettext_lazy("Seat"), min_value=1, max_value=SEATS)
    amount = AmountField(label=gettext_lazy("Amount claimed"))
    claim = LongTextField(label=gettext_lazy("The player's claim"))
    patron = forms.CharField(label=gettext_lazy("Patron reference"), max_length=200, required=False)
    due = DayField(
        label=gettext_lazy("Due date"),
        required=False,
        help_text=gettext_lazy("In a week, if left empty."),
    )

    def clean_round(self) -> str:
        return str(self.cleaned_data["round"]).upper()


class DisputeForm(forms.Form):
    name: ClassVar[str]
    button: ClassVar[Any]
    roles: ClassVar[tuple[str, ...]] = (Role.AUDITOR, Role.SUPERVISOR)
    is_folded: ClassVar[bool] = False  # it is seldom wanted, so the page shows only its name

    def __init__(self, case: Case, by: Staff, data: Any = None, files: Any = None) -> None:
        super().__init__(data, files, auto_id=f"{self.name}_%s")
        self.case, self.by = case, by
        if isinstance(tray := self.fields.get("tray"), forms.ModelChoiceField):
            tray.queryset = Table.objects.filter(by.scope.by("code"), training=False)

    def is_due(self) -> bool:
        return True

    def warnings(self, **data: Any) -> Iterable[str]:
        return ()

    def take(self, **data: Any) -> None:
        raise NotImplementedError


class DecisionForm(DisputeForm):
    name, button, roles = "decide", gettext_lazy("Decide"), (Role.AUDITOR,)
    decision = forms.ChoiceField(
        label=gettext_lazy("Decision"),
        choices=[("uphold", gettext_lazy("Uphold")), ("reject", gettext_lazy("Reject"))],
        widget=forms.RadioSelect,
    )
    owed = AmountField(
        label=gettext_lazy("Sum owed"),
        required=False,
        help_text=gettext_lazy("In all, with anything already paid."),
    )
    reason: forms.CharField = LongTextField(label=gettext_lazy("Reason"))

    def is_due(self) -> bool:
        return not self.case.is_decided

    def clean(self) -> dict[str, Any]:
        super().clean()
        if (
            self.cleaned_data.get("decision") == "uphold"
            and self.cleaned_data.get("owed", 0) is None
        ):
            self.add_error("owed", _("Say what is owed, or 0."))
        return self.cleaned_data

    def warnings(self, **data: Any) -> Iterable[str]:
        return warnings.of_owing(self.case, data["owed"]) if data["decision"] == "uphold" else ()

    def take(self, **data: Any) -> None:
        upheld = data["decision"] == "uphold"
        steps.decide(self.case.number, self.by, upheld, data["owed"] or 0, data["reason"])


class AmendmentForm(DecisionForm, WitnessedForm):
    name, button = "amend", gettext_lazy("Amend the decision")
    is_folded = True

    def is_due(self) -> bool:
        return self.case.is_decided

    def take(self, **data: Any) -> None:
        decision = data["decision"] == "uphold", data["owed"] or 0, data["reason"]
        steps.amend(self.case.number, self.by, self.second(), *decision)


class SettlementForm(DisputeForm):
    name, button, roles = "settle", gettext_lazy("Settle on the spot"), (Role.SUPERVISOR,)
    owed = AmountField(label=gettext_lazy("Sum to pay"))
    tray = forms.ModelChoiceField(
        Table.objects.filter(training=False),
        label=gettext_lazy("From the tray of"),
        empty_label="-",
    )
    reason = LongTextField(label=gettext_lazy("Reason"))

    def is_due(self) -> bool:
        return self.case.status == "open"

    def warnings(self, **data: Any) -> Iterable[str]:
        yield from warnings.of_owing(self.case, data["owed"])
        yield from warnings.of_tray(data["tray"].code, data["owed"])

    def take(self, **data: Any) -> None:
        steps.settle(self.case.number, self.by, data["owed"], data["reason"], data["tray"].code)


class TrayPaymentForm(DisputeForm):
    name, button, roles = "tray", gettext_lazy("Record the payment from a tray"), (Role.SUPERVISOR,)
    tray = forms.ModelChoiceField(
        Table.objects.filter(training=False),
        label=gettext_lazy("From the tray of"),
        empty_label="-",
    )

    def is_due(self) -> bool:
        return self.case.unpaid > 0

    def warnings(self, **data: Any) -> Iterable[str]:
        return warnings.of_tray(data["tray"].code, self.case.unpaid)

    def take(self, **data: Any) -> None:
        steps.pay(self.case.number, self.by, data["tray"].code)


class CagePaymentForm(DisputeForm):
    name, button, roles = "cage", gettext_lazy("Record the payment from the cage"), (Role.CASHIER,)

    def is_due(self) -> bool:
        return self.case.unpaid > 0

    def take(self, **data: Any) -> None:
        steps.pay(self.case.number, self.by, CAGE)


class TakingBackForm(DisputeForm, WitnessedForm):
    name, button = "take-back", gettext_lazy("Take a payment back")
    roles, is_folded = (Role.SUPERVISOR, Role.CASHIER, Role.AUDITOR), True
    payment = forms.ChoiceField(label=gettext_lazy("Payment"))
    amount = AmountField(label=gettext_lazy("Amount"))
    how = forms.ChoiceField(
        label=gettext_lazy("What happened"),
        choices=[
            ("returned", gettext_lazy("The player gave it back")),
            ("unpaid", gettext_lazy("It was recorded, and never paid")),
        ],
        widget=forms.RadioSelect,
    )

    def __init__(self, case: Case, by: Staff, data: Any = None, files: Any = None) -> None:
        super().__init__(case, by, data, files)
        self.sources = {
            f"{source}/{shift or ''}": (source, shift)
            for source, shift in +case.paid_from
            if source == CAGE or by.scope.has(source)
        }
        if isinstance(payment := self.fields["payment"], forms.ChoiceField):
            payment.choices = [(key, self._named(each)) for key, each in self.sources.items()]

    def _named(self, paid_from: Source) -> str:
        source, shift = paid_from
        paid = _("Paid {amount} from {source}").format(
            amount=money(self.case.paid_from[paid_from]), source=source_name(source)
        )
        return f"{paid} ({_('Shift')} {shift})" if shift else paid

    def is_due(self) -> bool:
        return bool(self.sources)

    def take(self, **data: Any) -> None:
        payment = self.sources[data["payment"]], data["amount"], data["how"] == "returned"
        steps.take_back(self.case.number, self.by, self.second(), *payment, data["reason"])


class NoteForm(DisputeForm):
    name, button = "note", gettext_lazy("Add a note")
    text = LongTextField(label=gettext_lazy("Note"))

    def take(self, **data: Any) -> None:
        steps.add_note(self.case.number, self.by, data["text"])


class FileForm(DisputeForm):
    name, button = "file", gettext_lazy("Attach a file")
    file = forms.FileField(
        label=gettext_lazy("File"), max_length=200, help_text=gettext_lazy("Up to 10 MB.")
    )

    def take(self, **data: Any) -> None:
        steps.attach(self.case.number, self.by, data["file"].name, data["file"].read(MAX_FILE + 1))


STEP_FORMS: list[type[DisputeForm]] = [
    DecisionForm,
    SettlementForm,
    TrayPaymentForm,
    CagePaymentForm,
    NoteForm,
    FileForm,
    AmendmentForm,
    TakingBackForm,
]
