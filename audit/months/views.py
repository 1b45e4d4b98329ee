"""The month's page."""

from collections.abc import Mapping
from functools import partial
from typing import Any, cast
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.db.models import Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents import download
from audit.core.documents.document import Document, Section
from audit.core.documents.download import File
from audit.core.period_form import Shortcut, VenueForm
from audit.core.report_view import ReportView
from audit.models import Shift
from audit.months import books, closing, documents, journal, journal_formats
from audit.months.calendar import Month
from tables.errors import Refusal
from tables.floor.kinds import Sender
from tables.models import Role, Staff, Venue
from tables.pages.base import ForOtherRoles, ForOtherVenues, holds
from tables.wording.messages import message_of


class MonthForm(VenueForm):
    """Someone who is limited to some venues gets one of their statements, and never the house's."""

    month = forms.CharField(label=gettext_lazy("Month"), required=False, widget=forms.Select)

    field_order = ["month", "venue"]

    def __init__(self, query: Mapping[str, str], reader: Staff) -> None:
        super().__init__(query, reader)
        self.fields["month"].widget.choices = partial(_months, query.get("month", ""))
        if reader.venues:
            cast(Any, self.fields["venue"]).empty_label = None

    def clean_month(self) -> Month:
        typed = self.cleaned_data["month"]
        if month := Month.parse(typed) if typed else Month.current():
            return month
        raise forms.ValidationError(_("Write a month like 2027-01."))

    def clean_venue(self) -> int | None:
        first = cast(Any, self.fields["venue"]).queryset.first() if self.reader.venues else None
        venue: Venue | None = self.cleaned_data["venue"] or first
        return venue.pk if venue else None

    def shortcuts(self) -> list[Shortcut]:
        """Return the links to other months, which keep the venue."""
        if self.errors:
            return []
        month, now = self.cleaned_data["month"], Month.current()
        months = [(_("Previous"), month.later(-1)), (_("Last month"), now.later(-1))]
        months += [(_("Next"), month.later(1))] * (month < now)
        kept = {name: value for name, value in self.data.items() if value}
        return [
            Shortcut(label, f"?{urlencode(kept | {'month': to})}", to == month)
            for label, to in months
        ]


def _months(asked: str) -> list[tuple[str, str]]:
    """Return the months back to the first shift's, or to the one asked for if that is earlier."""
    now = Month.current()
    first = Month.of(Shift.objects.aggregate(first=Min("gaming_day", default=now.first))["first"])
    first = min(first, Month.parse(asked) or first)
    every = (now.later(-back) for back in range(12 * (now.year - first.year + 1) + 1))
    return [(str(each), each.name) for each in every if each >= min(first, now.later(-1))]


class MonthView(ReportView):
    title, form_class, template = gettext_lazy("The month"), MonthForm, "months/month"
    formats = (*download.FORMATS, *journal_formats.FORMATS)

    @property
    def month(self) -> Month:
        return cast(Month, self.form.cleaned_data["month"])

    @property
    def venue(self) -> int | None:
        return cast(int | None, self.form.cleaned_data["venue"])

    def document(self, in_full: bool = False) -> Document:
        return documents.document(documents.Shown(self.month, self.venue))

    def file(self, format: str) -> File:
        if format not in journal_formats.FORMATS:
            return super().file(format)
        if self.venue:
            raise ForOtherVenues
        month = self.month
        entries = journal.journal_of(month, books.of(month), closing.is_closed(month))
        return journal_formats.FORMATS[format](entries)

    def context(self, request: HttpRequest) -> dict[str, object]:
        may_close = not (self.venue or closing.is_closed(self.month))
        obstacles = list(closing.obstacles(self.month)) if may_close else []
        return {
            "is_whole": self.venue is None,
            "month": self.month,
            "obstacles": Section("", (_("Table"), _("Shift"), _("Why")), obstacles),
            "passed_over": closing.passed_over(self.month),
            "closes": may_close and not obstacles and holds(request, Role.AUDITOR),
        }

    def post(self, request: HttpRequest) -> HttpResponse:
        if not holds(request, Role.AUDITOR):
            raise ForOtherRoles(Role.AUDITOR)
        try:
            closing.close(self.month, Sender(request.user.pk), "leave_earlier" in request.POST)
            done = _("The month {month} was closed").format(month=self.month.name)
            messages.success(request, done)
        except Refusal as refusal:
            messages.error(request, message_of(refusal))
        return redirect(request.get_full_path())
