"""The forms that read a report's query string, on its page and in the API."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple, cast
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy

from audit.core.period import NAMED, Period
from audit.core.visible_staff import DealerField
from tables.errors import Malformed
from tables.models import House, Staff, Table, TableScope, Venue
from tables.pages.fields import DayField, table_field
from tables.wording.messages import together

MAX_DAYS = 366 * 5


class Shortcut(NamedTuple):
    """A link to another period."""

    label: str
    url: str
    is_current: bool = False


class ReportForm(forms.Form):
    def __init__(self, query: Mapping[str, str], reader: Staff) -> None:
        super().__init__({name: query[name] for name in self.base_fields if name in query})
        self.reader = reader

    def require_valid(self) -> None:
        """Raise Malformed with every error, for a caller that has no page to show them on."""
        found = [f"{name}: {each}" for name, errors in self.errors.items() for each in errors]
        if found:
            raise Malformed(" ".join(found).replace(f"{NON_FIELD_ERRORS}: ", ""))


class VenueForm(ReportForm):
    """Offers only the reader's own venues, and no choice at all in a house that has none."""

    venue = forms.ModelChoiceField(
        Venue.objects.all(),
        label=capfirst(gettext_lazy("venue")),
        required=False,
        empty_label=gettext_lazy("All"),
    )

    def __init__(self, query: Mapping[str, str], reader: Staff) -> None:
        super().__init__(query, reader)
        venue = cast(Any, self.fields["venue"])
        if reader.venues:
            venue.queryset = Venue.objects.filter(pk__in=reader.venues)
        if not venue.queryset.exists():
            venue.widget = forms.HiddenInput()

    def chosen_tables(self) -> tuple[TableScope, str, str]:
        """Return a period's `scope`, `where` and `chosen`."""
        data = self.cleaned_data
        ids = [data["venue"].pk] if data.get("venue") else self.reader.venues
        scope, where = Table.scope_of(ids), together(map(str, Venue.objects.filter(pk__in=ids)))
        if table := data.get("table"):
            scope, where = scope.only([table.code]), table.code
        chosen = urlencode({name: data[name].pk for name in ("venue", "table") if data.get(name)})
        return scope, where, chosen


class PeriodForm(VenueForm):
    first = DayField(label=gettext_lazy("From"), required=False)
    last = DayField(label=gettext_lazy("Until"), required=False)
    shift = forms.ChoiceField(
        label=gettext_lazy("Shift"),
        choices=[("", gettext_lazy("All")), *NAMED.items()],
        required=False,
    )
    table = table_field(TableScope())

    field_order = ["first", "last", "shift", "venue", "table"]
    days = 1  # how many it is for, up to today, if none are chosen

    def __init__(self, query: Mapping[str, str], reader: Staff) -> None:
        super().__init__(query, reader)
        self.fields["table"] = table_field(reader.scope)
        for field in self.fields.values():
            if isinstance(field, DealerField):
                field.offer(reader.scope)

    def clean(self) -> dict[str, Any]:
        super().clean()
        data, today = self.cleaned_data, House.current().gaming_day(timezone.now())
        if not (data.get("first") or data.get("last")):
            data |= {"first": today - timedelta(days=self.days - 1), "last": today}
        first = data.get("first") or data["last"]
        last, named = data.get("last") or first, data.get("shift", "")
        self.period = Period(first, last, named, *self.chosen_tables())
        if not 0 <= (self.period.last - first).days < MAX_DAYS:
            raise forms.ValidationError(
                gettext_lazy("A period runs forwards, for five years at most.")
            )
        if not self.errors:  # so that the page shows the days that were meant
            self.data = {**self.data, "first": str(first), "last": str(self.period.last)}
        return data

    def shortcuts(self) -> list[Shortcut]:
        """Return the links to other days, which keep whatever else was chosen."""
        if self.errors or self.data.get("shift_id"):
            return []
        periods = self.period.others(House.current().gaming_day(timezone.now()))
        kept = {name: value for name, value in self.data.items() if value}
        return [
            Shortcut(
                label,
                f"?{urlencode(kept | {'first': to.first, 'last': to.last})}",
                to == self.period,
            )
            for label, to in periods
        ]


class DaysForm(PeriodForm):
    """Chooses a period of whole gaming days, and not a shift of each."""

    shift = forms.ChoiceField(choices=NAMED, required=False, widget=forms.HiddenInput)


class QuarterForm(PeriodForm):
    """Chooses a period that is a quarter by default, for figures that need many weeks."""

    days = 13 * 7
