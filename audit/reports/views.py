"""The manager's page, and the other reports for a period."""

from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from audit.core import views
from audit.core.documents import download
from audit.core.period_form import PERIOD_PARAMETERS, PeriodForm
from audit.core.resending import commits_in_steps
from audit.models import Report, Result
from audit.reports import catalogue, chart, luck
from audit.reports.jobs import PeriodFile
from audit.shifts import signing
from tables.models import Role
from tables.pages.base import for_roles, render, staff_of


@require_safe
@for_roles(Role.MANAGER, Role.AUDITOR, takes=PERIOD_PARAMETERS)
def page(request: HttpRequest, name: str = "pit") -> HttpResponse:
    if name not in catalogue.TITLES:
        raise Http404
    form = PeriodForm.for_reader(staff_of(request), request.GET, catalogue.REPORTS[name].days)
    format, document = request.GET.get("format", ""), None
    is_surveyed = False
    if form.is_valid():
        if format == "svg":
            return HttpResponse(chart.running_win(form.period), "image/svg+xml")
        document = catalogue.document(name, form.period, "")
        if format in download.FORMATS:
            if document.is_long:
                return views.started(request, PeriodFile.of(name, form.period, format))
            make = partial(catalogue.document, name, form.period, format)
            return download.download(make, format, request.user.pk)
        is_surveyed = luck.shares_in(form.period).exists()
        form = form.as_asked()
    context: dict[str, object] = {
        "form": form,
        "name": name,
        "formats": download.FORMATS,
        "is_surveyed": is_surveyed,
    }
    return render(
        request, "audit/period", title=catalogue.TITLES[name], document=document, **context
    )


@commits_in_steps
@require_POST
@for_roles(Role.AUDITOR, takes=PERIOD_PARAMETERS)
def sign_day(request: HttpRequest) -> HttpResponse:
    form = PeriodForm(request.GET)
    if form.is_valid():
        period = form.period
        unsigned = Result.objects.filter(period.shifts, is_final=False)
        waiting = list(Report.objects.filter(result__in=unsigned))
        signed = signing.sign_off_clean(waiting, staff_of(request))
        done = _("Signed off: {signed}. Left for a closer look: {left}.")
        messages.success(request, done.format(signed=signed, left=len(waiting) - signed))
    return redirect(f"{reverse('reports')}?{request.GET.urlencode()}")
