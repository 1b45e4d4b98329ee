"""The reports for a period, and reading that period from a query string."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from audit.exports.document import Document
from audit.reports import oversight, pit
from audit.reports.period import NAMED, Period
from tables.blackjack.refusals import Malformed, quoted
from tables.models import House
from tables.pages.fields import DayField

MAX_DAYS = 366 * 5


class PeriodReport(NamedTuple):
    title: StrOrPromise
    make: Callable[[Period, str], Document]  # for a period and a format


REPORTS = {
    "pit": PeriodReport(
        gettext_lazy("The pit"), lambda period, format: pit.document(period, format == "pdf")
    ),
    "exceptions": PeriodReport(
        gettext_lazy("Exceptions"), lambda period, format: oversight.exceptions_document(period)
    ),
    "dealers": PeriodReport(
        gettext_lazy("Dealers"), lambda period, format: oversight.dealers_document(period)
    ),
    "access": PeriodReport(
        gettext_lazy("Staff access"), lambda period, format: oversight.access_document(period)
    ),
}
TITLES = {name: report.title for name, report in REPORTS.items()}


def document(name: str, period: Period, format: str) -> Document:
    if name not in REPORTS:
        raise Malformed(f"There is no report {quoted(name)}. Choose from {', '.join(REPORTS)}.")
    return REPORTS[name].make(period, format)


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
