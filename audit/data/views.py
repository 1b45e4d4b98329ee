"""The page for flat files and the inspector's bundle."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from audit.core import indexing, views
from audit.core.documents import download, flat
from audit.core.period import Period
from audit.core.period_form import PERIOD_PARAMETERS, PeriodForm
from audit.data import flat_files
from audit.integrity.jobs import InspectionFile
from audit.reports import closed_months
from tables.models import Role
from tables.pages.base import ForOtherRoles, for_roles, holds, render, staff_of


@for_roles(Role.MANAGER, Role.AUDITOR, takes=[*PERIOD_PARAMETERS, "file", "csrfmiddlewaretoken"])
def page(request: HttpRequest) -> HttpResponseBase:
    asked = request.POST if request.method == "POST" else request.GET
    form = PeriodForm.for_reader(staff_of(request), asked)
    bridges = []
    if form.is_valid():
        if (name := asked.get("file", "")) in flat_files.FILES:
            return flat_file(name, form.period, request.user.pk)
        if request.method == "POST":
            if not holds(request, Role.AUDITOR):
                raise ForOtherRoles(Role.AUDITOR)
            period = form.period
            return views.started(
                request, InspectionFile(period.first, period.last, period.scope.tables)
            )
        bridges = closed_months.sections(closed_months.bridges(form.period))
        form = form.as_asked()
    return render(request, "data/files", title=_("Files"), form=form, bridges=bridges)


def flat_file(name: str, period: Period, by: int | None) -> HttpResponseBase:
    indexing.catch_up()  # or the file could lack rows, and nothing in it would say so
    pieces = flat_files.pieces(name, flat_files.in_turn(flat_files.shifts_in(period)))
    return download.in_pieces(pieces, f"{name}-{period.file_name}.csv", flat.CSV, by)
