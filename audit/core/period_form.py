"""Reading a period from a query string."""

from datetime import timedelta
from typing import Any, Self, cast

from django import forms
from django.utils import timezone
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy

from audit.core.period import NAMED, Period
from audit.core.visible_staff import DealerField
from tables.models import House, Staff, Table, TableScope, Venue
from tables.pages.fields import DayField, table_field
from tables.wording.messages import together

MAX_DAYS = 366 * 5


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

    table = table_field(TableScope())

    reader = Staff()  # nobody in particular, who reaches the whole house
    days = 1

    @classmethod
    def for_reader(cls, reader: Staff | None, asked: Any, days: int = 1) -> Self:
        """It offers only their venues, tables and dealers. `days` is for when none are chosen."""
        form = cls(asked)
        form.reader, form.days, venue = reader or cls.reader, days, cast(Any, form.fields["venue"])
        if reader and reader.venues:
            form.fields["table"] = table_field(reader.scope)
            venue.queryset = Venue.objects.filter(pk__in=reader.venues)
        for field in form.fields.values():
            if isinstance(field, DealerField):
                field.offer(form.reader.scope)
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
        data, today = self.cleaned_data, House.current().gaming_day(timezone.now())
        if not (data.get("first") or data.get("last")):
            data |= {"first": today - timedelta(days=self.days - 1), "last": today}
        first = data.get("first") or data["last"]
        ids = [data["venue"].pk] if data.get("venue") else self.reader.venues
        scope, where = Table.scope_of(ids), together(map(str, Venue.objects.filter(pk__in=ids)))
        if table := data.get("table"):
            scope, where = scope.only([table.code]), table.code
        self.period = Period(first, data.get("last") or first, data.get("shift", ""), scope, where)
        if not 0 <= (self.period.last - first).days < MAX_DAYS:
            raise forms.ValidationError(
                gettext_lazy("A period runs forwards, for five years at most.")
            )
        return data


PERIOD_PARAMETERS = (*PeriodForm.base_fields, "format")
