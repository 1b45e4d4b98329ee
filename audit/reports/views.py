"""The reports for a period, and signing off its clean shifts."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from audit.core.documents.document import Document
from audit.core.period_form import PeriodForm
from audit.core.report_view import PeriodReportView
from audit.core.resending import commits_in_steps
from audit.models import Report, Result
from audit.reports import floor, oversight, pit
from audit.shifts.public import sign_off_clean
from tables.models import Role
from tables.pages.base import for_roles, staff_of


class ReportOnPeriod(PeriodReportView):
    template = "audit/period"


class PitView(ReportOnPeriod):
    name, title = "pit", gettext_lazy("Results")

    def document(self, in_full: bool = False) -> Document:
        return pit.document(self.period, in_full)


class FourWeeksForm(PeriodForm):
    days = 28


class FloorView(ReportOnPeriod):
    name, title, form_class = "floor", gettext_lazy("Running the floor"), FourWeeksForm

    def document(self, in_full: bool = False) -> Document:
        return floor.document(self.period)


class ExceptionsView(ReportOnPeriod):
    name, title = "exceptions", gettext_lazy("Exceptions")
    readers = (*ReportOnPeriod.readers, Role.SURVEILLANCE)

    def document(self, in_full: bool = False) -> Document:
        return oversight.exceptions_document(self.period, in_full)


class DealersView(ReportOnPeriod):
    name, title = "dealers", gettext_lazy("Dealers")

    def document(self, in_full: bool = False) -> Document:
        return oversight.dealers_document(self.period)


class AccessView(ReportOnPeriod):
    name, title = "access", gettext_lazy("Staff access")

    def document(self, in_full: bool = False) -> Document:
        return oversight.access_document(self.period)


REPORTS = PitView, FloorView, ExceptionsView, DealersView, AccessView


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
