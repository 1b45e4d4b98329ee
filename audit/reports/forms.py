"""Choosing what the morning page, the yield and the advice are about."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, cast

from django import forms
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from audit.core.period import Period
from audit.core.period_form import PeriodForm, QuarterForm, Shortcut, VenueForm
from tables.models import House, Policy, Staff, Table
from tables.pages.fields import AmountField, DayField
from tables.wording.money import decimal_mark, stored

STAYING = 25  # percent


class MorningForm(VenueForm):
    day = DayField(label=gettext_lazy("Gaming day"), required=False)

    field_order = ["day", "venue"]

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.today = House.current().gaming_day(timezone.now())
        day = self.cleaned_data.get("day") or self.today - timedelta(days=1)
        self.period = Period(day, day, "", *self.chosen_tables())
        if not self.errors:
            self.data = {**self.data, "day": str(day)}
        return self.cleaned_data

    def shortcuts(self) -> list[Shortcut]:
        """Return the links to other days. A week or a month leads to its results."""
        if self.errors:
            return []
        periods = self.period.others(self.today)
        return [Shortcut(label, _url(to), to == self.period) for label, to in periods]


def _url(period: Period) -> str:
    if period.days > 1 or period.last >= House.current().gaming_day(timezone.now()):
        return f"{reverse('reports')}?{period.query}"
    return "&".join(filter(None, [f"{reverse('morning')}?day={period.last}", period.chosen]))


class FourWeeksForm(PeriodForm):
    days = 28


class AdviceForm(QuarterForm):
    """Chooses whole days at one venue: by default the first, unless some tables have none."""

    shift = table = None  # type: ignore[assignment]
    wage = AmountField(label=gettext_lazy("Wages for a table, an hour"), required=False)
    staying = forms.IntegerField(
        label=gettext_lazy("Percent who would raise their bets"),
        min_value=0,
        max_value=100,
        required=False,
    )

    def __init__(self, query: Mapping[str, str], reader: Staff) -> None:
        super().__init__(query, reader)
        self.fields.pop("table")
        venue, usual = cast(Any, self.fields["venue"]), {"staying": str(STAYING)}
        venue.empty_label = House.current().name
        dealt = Table.objects.filter(reader.scope.by("code"), game=None, training=False)
        if not dealt.filter(venue=None).exists() and (first := dealt.order_by("venue").first()):
            venue.empty_label, usual["venue"] = None, str(first.venue_id)
        if (wage := Policy.objects.get().wage) is not None:
            usual["wage"] = stored(wage).replace(".", decimal_mark())
        self.data = usual | {name: value for name, value in self.data.items() if value}
