"""The month's page."""

from functools import partial
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.db.models import Min
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core.documents import download, flat
from audit.core.documents.document import Section
from audit.models import Shift
from audit.months import books, closing, documents, journal
from audit.months.calendar import Month
from tables.errors import Refusal
from tables.floor.kinds import Sender
from tables.models import Role, Staff, Venue
from tables.pages.base import ForOtherRoles, ForOtherVenues, for_roles, holds, render, staff_of
from tables.wording.messages import message_of

JOURNAL = "journal"


class MonthForm(forms.Form):
    """Someone who is limited to some venues gets one of their statements, and never the house's."""

    month = forms.CharField(label=gettext_lazy("Month"), required=False, widget=forms.Select)
    venue = forms.ModelChoiceField(
        Venue.objects.all(),
        label=capfirst(gettext_lazy("venue")),
        required=False,
        empty_label=gettext_lazy("All"),
    )

    def __init__(self, *args: Any, reader: Staff | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.own, venue = reader.venues if reader else [], cast(Any, self.fields["venue"])
        if self.own:
            venue.queryset, venue.empty_label = Venue.objects.filter(pk__in=self.own), None
        if not venue.queryset.exists():
            venue.widget = forms.HiddenInput()
        self.fields["month"].widget.choices = _months

    def clean_month(self) -> Month:
        typed = self.cleaned_data["month"]
        if month := Month.parse(typed) if typed else Month.current():
            return month
        raise forms.ValidationError(_("Write a month like 2027-01."))

    def clean_venue(self) -> int | None:
        first = cast(Any, self.fields["venue"]).queryset.first() if self.own else None
        venue: Venue | None = self.cleaned_data["venue"] or first
        return venue.pk if venue else None


def _months() -> list[tuple[str, str]]:
    now = Month.current()
    first = Month.of(Shift.objects.aggregate(first=Min("gaming_day", default=now.first))["first"])
    every = (now.later(-back) for back in range(12 * (now.year - first.year + 1) + 1))
    return [(str(each), each.name) for each in every if each >= min(first, now.later(-1))]


@for_roles(Role.MANAGER, Role.AUDITOR, takes=[*MonthForm.base_fields, "format"])
def page(request: HttpRequest) -> HttpResponseBase:
    form, format = MonthForm(request.GET, reader=staff_of(request)), request.GET.get("format", "")
    if not form.is_valid():
        return render(request, "months/month", title=_("The month"), form=form)
    month, venue = form.cleaned_data["month"], form.cleaned_data["venue"]
    if request.method == "POST":
        return _close(request, month)
    if format == JOURNAL and venue:
        raise ForOtherVenues
    if format in (*download.FORMATS, JOURNAL):
        return file(month, venue, format, request.user.pk)
    shown = documents.Shown(month, venue)
    if format == "svg":
        return HttpResponse(documents.chart(shown), "image/svg+xml")
    document, may_close = documents.document(shown), not (venue or closing.is_closed(month))
    obstacles = list(closing.obstacles(month)) if may_close else []
    return render(
        request,
        "months/month",
        title=document.title,
        form=form,
        document=document,
        formats=download.FORMATS,
        is_whole=venue is None,
        month=month,
        obstacles=Section("", (_("Table"), _("Shift"), _("Why")), obstacles),
        passed_over=closing.passed_over(month),
        closes=may_close and not obstacles and holds(request, Role.AUDITOR),
    )


def _close(request: HttpRequest, month: Month) -> HttpResponse:
    if not holds(request, Role.AUDITOR):
        raise ForOtherRoles(Role.AUDITOR)
    try:
        closing.close(month, Sender(request.user.pk), "leave_earlier" in request.POST)
        messages.success(request, _("The month {month} was closed").format(month=month.name))
    except Refusal as refusal:
        messages.error(request, message_of(refusal))
    return redirect(request.get_full_path())


def file(month: Month, venue: int | None, format: str, by: int | None) -> HttpResponse:
    if format != JOURNAL:
        make = partial(documents.document, documents.Shown(month, venue), format == "pdf")
        return download.download(make, format, by)
    content = b"".join(journal.as_csv(month, books.of(month), closing.is_closed(month)))
    name = f"journal-{month}.csv"
    return download.hand_out(content, name, flat.CSV, by, name)
