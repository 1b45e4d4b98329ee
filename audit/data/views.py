"""The page for flat files and the inspector's bundle."""

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from audit.core import views
from audit.core.documents import download, flat
from audit.core.period_form import DaysForm
from audit.core.report_view import PeriodReportView
from audit.data import flat_files
from audit.integrity.public import InspectionFile, how_to_check
from audit.months.public import bridge_sections, bridges_in
from tables.models import Role
from tables.pages.base import ForOtherRoles, for_roles, holds, render, staff_of


class FlatFileView(PeriodReportView):
    """A flat file has no document, since it may be too long for memory."""

    def download(self, format: str) -> HttpResponseBase:
        shifts, name = flat_files.shifts_in(self.period), f"{self.name}-{self.period.file_name}.csv"
        return download.in_pieces(
            lambda: flat_files.pieces(self.name, flat_files.in_turn(shifts)),
            name,
            flat.CSV,
            self.reader.pk,
        )


FLAT_FILES: list[type[FlatFileView]] = [
    type(name, (FlatFileView,), {"name": name}) for name in flat_files.FILES
]


@for_roles(
    Role.MANAGER,
    Role.AUDITOR,
    takes=[*DaysForm.base_fields, "format", "file", "csrfmiddlewaretoken"],
)
def page(request: HttpRequest) -> HttpResponseBase:
    query = (request.POST if request.method == "POST" else request.GET).dict()
    form, bridges = DaysForm(query, staff_of(request)), []
    if form.is_valid():
        for kind in FLAT_FILES:
            if kind.name == query.get("file"):
                return kind(staff_of(request), query).download("csv")
        period = form.period
        if request.method == "POST":
            if not holds(request, Role.AUDITOR):
                raise ForOtherRoles(Role.AUDITOR)
            work = InspectionFile(period.first, period.last, period.scope.tables)
            return views.started(request, work)
        bridges = bridge_sections(bridges_in(period))
    return render(
        request, "data/files", title=_("Files"), form=form, bridges=bridges, checking=how_to_check()
    )
