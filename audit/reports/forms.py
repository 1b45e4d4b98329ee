"""Choosing the day of the morning page."""

from datetime import timedelta
from typing import Any

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from audit.core.period import Period
from audit.core.period_form import Shortcut, VenueForm
from tables.models import House
from tables.pages.fields import DayField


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
