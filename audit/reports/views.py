"""The morning page, the reports for a period, and signing off its clean shifts."""

from functools import cached_property

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from audit.core.documents.document import LONG, Document
from audit.core.period import Period
from audit.core.period_form import PeriodForm
from audit.core.report_view import PeriodReportView, ReportView
from audit.core.resending import commits_in_steps
from audit.models import Report, Result, Shift
from audit.patrons.events import record_look
from audit.reports import morning, oversight, pit
from audit.reports.forms import AdviceForm, FourWeeksForm, MorningForm
from audit.reports.planning import yields
from audit.reports.planning.advice import Adviser
from audit.shifts.public import ReportOnShifts, sign_off_clean, update_results
from audit.staff.public import DealersView
from tables.models import Role
from tables.pages.base import access_of, for_roles, staff_of


class MorningView(ReportView):
    title, form_class, template = gettext_lazy("Morning page"), MorningForm, "reports/morning"
    form: MorningForm
    reads_standby = True

    @property
    def period(self) -> Period:
        return self.form.period

    @cached_property
    def morning(self) -> morning.Morning:
        patrons: morning.Naming = "name" if self.sees_names else "card"
        return morning.Morning(self.period, self.reader, patrons)

    def prepare(self) -> None:
        update_results(self.period.shifts, for_a_page=self.is_page)

    def document(self, in_full: bool = False) -> Document:
        return self.morning.document()

    def record_look(self, is_file: bool) -> None:
        if not is_file and self.morning.visitors:  # a file is recorded as it is handed out
            record_look("ratings", self.reader.pk)


class ReportOnPeriod(ReportOnShifts):
    template = "reports/period"


class PitView(ReportOnPeriod):
    name, title = "pit", gettext_lazy("Results")

    def document(self, in_full: bool = False) -> Document:
        return pit.document(self.period, in_full)

    def is_long(self) -> bool:
        return Shift.objects.filter(self.period.shifts).count() > LONG


class ExceptionsView(ReportOnPeriod):
    name, title = "exceptions", gettext_lazy("Exceptions")
    readers = (*ReportOnPeriod.readers, Role.SURVEILLANCE)

    def document(self, in_full: bool = False) -> Document:
        return oversight.exceptions_document(self.period, in_full)


class AccessView(ReportOnPeriod):
    name, title = "access", gettext_lazy("Staff access")

    def document(self, in_full: bool = False) -> Document:
        return oversight.access_document(self.period)


class YieldView(ReportOnShifts):
    name, title, form_class = "floor", gettext_lazy("Yield"), FourWeeksForm
    template = "reports/planning"

    def document(self, in_full: bool = False) -> Document:
        return yields.document(self.period)


class AdviceView(PeriodReportView):
    title, form_class, template = gettext_lazy("Advice"), AdviceForm, "reports/planning"

    def document(self, in_full: bool = False) -> Document:
        period, asked = self.period, self.form.cleaned_data
        return Adviser(period, asked["venue"], asked["wage"], asked["staying"]).document()


REPORTS = PitView, YieldView, ExceptionsView, DealersView, AccessView


_MORNING, _RESULTS = MorningView.as_view(), PitView.as_view()


def opening(request: HttpRequest) -> HttpResponseBase:
    """Show the morning page, or the results if the address names a period."""
    return (_RESULTS if request.GET.keys() & {"first", "last", "shift"} else _MORNING)(request)


vars(opening)["access"] = lambda: access_of(_MORNING)


@commits_in_steps
@require_POST
@for_roles(Role.AUDITOR, takes=[*PeriodForm.base_fields, "format"])
def sign_day(request: HttpRequest) -> HttpResponse:
    form = PeriodForm(request.GET.dict(), staff_of(request))
    if form.is_valid():
        unsigned = Result.objects.filter(form.period.shifts, is_final=False)
        waiting = list(Report.objects.filter(result__in=unsigned))
        signed = sign_off_clean(waiting, staff_of(request))
        done = _("Signed off: {signed}. Left for a closer look: {left}.")
        messages.success(request, done.format(signed=signed, left=len(waiting) - signed))
    return redirect(f"{reverse('reports')}?{request.GET.urlencode()}")
