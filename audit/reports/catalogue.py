"""The reports for a period, and reading that period from a query string."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple, Self, cast

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from audit.exports.document import Document
from audit.reports import floor, oversight, pit
from audit.reports.period import NAMED, Period
from audit.reports.staff import DealerField
from tables.blackjack.refusals import Malformed, quoted
from tables.models import House, Reach, Staff, Table, Venue
from tables.pages.fields import DayField, table_field
from tables.wording.speech import together

MAX_DAYS = 366 * 5
AS_DATA = ("csv", "xlsx", "json")  # these have every row, where a page or a PDF has the latest
_ALSO_TAKEN = {"format", "file", "csrfmiddlewaretoken"}  # by the views of a PeriodForm


class PeriodReport(NamedTuple):
    title: StrOrPromise
    make: Callable[[Period, str], Document]  # for a period and a format
    days: int = 1  # how many it is for, up to today, if none are chosen


REPORTS = {
    "pit": PeriodReport(
        gettext_lazy("The pit"),
        lambda period, format: pit.document(period, format == "pdf", format in AS_DATA),
    ),
    "floor": PeriodReport(
        gettext_lazy("Running the floor"), lambda period, format: floor.document(period), days=28
    ),
    "exceptions": PeriodReport(
        gettext_lazy("Exceptions"),
        lambda period, format: oversight.exceptions_document(period, format in AS_DATA),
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

    venue = forms.ModelChoiceField(
        Venue.objects.all(),
        label=capfirst(gettext_lazy("venue")),
        required=False,
        empty_label=gettext_lazy("All"),
    )

    table = table_field(Reach())

    reader = Staff()  # nobody in particular, who reaches the whole house
    days = 1

    @classmethod
    def for_reader(cls, reader: Staff | None, asked: Any, days: int = 1) -> Self:
        """It offers only their venues, tables and dealers. `days` is for when none are chosen."""
        form = cls(asked)
        form.reader, form.days, venue = reader or cls.reader, days, cast(Any, form.fields["venue"])
        if reader and reader.venues:
            form.fields["table"] = table_field(reader.reach)
            venue.queryset = Venue.objects.filter(pk__in=reader.venues)
        for field in form.fields.values():
            if isinstance(field, DealerField):
                field.offer(form.reader.reach)
        if not venue.queryset.exists():
            venue.widget = forms.HiddenInput()
        return form

    def as_asked(self) -> Self:
        """For the page to show, with the days that were meant."""
        typed = {name: self.data.get(name) for name in self.fields}
        form = self.for_reader(self.reader, None)
        form.initial = typed | {"first": self.period.first, "last": self.period.last}
        return form

    def clean(self) -> dict[str, Any]:
        super().clean()
        if unknown := sorted(self.data.keys() - self.fields.keys() - _ALSO_TAKEN):
            said = _("The address has a parameter that is not known: {name}.")
            raise forms.ValidationError(said.format(name=quoted(unknown[0])))
        data, today = self.cleaned_data, House.current().gaming_day(timezone.now())
        if not (data.get("first") or data.get("last")):
            data |= {"first": today - timedelta(days=self.days - 1), "last": today}
        first = data.get("first") or data["last"]
        ids = [data["venue"].pk] if data.get("venue") else self.reader.venues
        reach, where = Table.reach_of(ids), together(map(str, Venue.objects.filter(pk__in=ids)))
        if table := data.get("table"):
            reach, where = reach.only([table.code]), table.code
        self.period = Period(first, data.get("last") or first, data.get("shift", ""), reach, where)
        if not 0 <= (self.period.last - first).days < MAX_DAYS:
            raise forms.ValidationError(
                gettext_lazy("A period runs forwards, for five years at most.")
            )
        return data
