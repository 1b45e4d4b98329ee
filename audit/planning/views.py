"""The pages of yield and of advice."""

from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy

from audit.core.documents.document import Document
from audit.core.period_form import PeriodForm, QuarterForm
from audit.core.report_view import PeriodReportView
from audit.planning import yields
from audit.planning.advice import Adviser
from tables.models import House, Policy, Staff, Table
from tables.pages.fields import AmountField
from tables.wording.money import decimal_mark, stored

STAYING = 25  # percent


class FourWeeksForm(PeriodForm):
    days = 28


class YieldView(PeriodReportView):
    name, title, form_class = "floor", gettext_lazy("Yield"), FourWeeksForm
    template = "planning/report"

    def document(self, in_full: bool = False) -> Document:
        return yields.document(self.period)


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


class AdviceView(PeriodReportView):
    title, form_class, template = gettext_lazy("Advice"), AdviceForm, "planning/report"

    def document(self, in_full: bool = False) -> Document:
        period, asked = self.period, self.form.cleaned_data
        return Adviser(period, asked["venue"], asked["wage"], asked["staying"]).document()
