"""The reports for a period, and reading that period from a query string."""

from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy

from audit.exports.document import Document
from audit.reports import oversight, pit
from audit.reports.period import NAMED, Period
from tables.models import House
from tables.pages.fields import DayField

TITLES = {
    "pit": gettext_lazy("The pit"),
    "exceptions": gettext_lazy("Exceptions"),
    "dealers": gettext_lazy("Dealers"),
    "access": gettext_lazy("Staff access"),
}
MAX_DAYS = 366 * 5


def document(name: str, period: Period, format: str) -> Document:
    if name == "pit":
        return pit.document(period, with_chart=format == "pdf")
    makers = {"exceptions": oversight.exceptions_document, "dealers": oversight.dealers_document}
    return makers.get(name, oversight.access_document)(period)


class PeriodForm(forms.Form):
    first = DayField(label=gettext_lazy("From"), required=False)
    last = DayField(label=gettext_lazy("Until"), required=False)
    shift = forms.ChoiceField(
        label=gettext_lazy("Shift"),
        choices=[("", gettext_lazy("All")), *NAMED.items()],
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, today = self.cleaned_data, House.current().gaming_day(timezone.now())
        first = data.get("first") or data.get("last") or today
        self.period = Period(first, data.get("last") or first, data.get("shift", ""))
        if not 0 <= (self.period.last - first).days < MAX_DAYS:
            raise forms.ValidationError(
                gettext_lazy("A period runs forwards, for five years at most.")
            )
        return data
