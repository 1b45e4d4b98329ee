"""The reports on patrons: their ratings, the cash log, the markers owed, and the list of them."""

from collections.abc import Collection
from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.core import indexing
from audit.core.documents.document import LONG, Cell, Document, Section
from audit.core.period import Period
from audit.core.period_form import DaysForm
from audit.core.report_view import PeriodReportView, ReportView
from audit.models import Visit
from audit.patrons import documents, events
from audit.patrons.imports import PatronImporter
from tables.floor.patrons.register import MERGERS
from tables.models import House, Patron, Role
from tables.models.patron import DETAILS, ERASED


class _ReportOnPatrons(PeriodReportView):
    readers: ClassVar[Collection[str]] = documents.READERS
    is_pdf_in_full = True
    form_class, template = DaysForm, "patrons/report"

    def __init__(self, *arguments: Any, **path: Any) -> None:
        super().__init__(*arguments, **path)
        indexing.keep_up()

    def sections(self, in_full: bool) -> list[Section]:
        raise NotImplementedError

    def document(self, in_full: bool = False) -> Document:
        name = f"{self.name}-{self.period.file_name}"
        return Document(str(self.title), self.period.subtitle, name, self.sections(in_full))

    def record_look(self, is_file: bool) -> None:
        if not is_file:  # a file is recorded as it is handed out
            events.record_look(self.name, self.reader.pk)


class RatingsView(_ReportOnPatrons):
    name, title = "ratings", gettext_lazy("Ratings")

    def sections(self, in_full: bool) -> list[Section]:
        return documents.ratings(self.period, self.sees_names)

    def is_long(self) -> bool:
        return Visit.objects.filter(self.period.shifts).values("patron").distinct().count() > LONG


class CashLogView(_ReportOnPatrons):
    name, title = "cash", gettext_lazy("The cash log")

    def sections(self, in_full: bool) -> list[Section]:
        return documents.cash_log(self.period, self.sees_names, in_full)

    def is_long(self) -> bool:
        return sum(documents.people_by_day(self.period).values()) > LONG


class MarkersView(_ReportOnPatrons):
    name, title = "markers", gettext_lazy("Outstanding markers")
    readers = (*documents.READERS, Role.CASHIER)

    @property
    def period(self) -> Period:
        return super().period.on(House.current().gaming_day(timezone.now()))._replace(named="")

    def sections(self, in_full: bool) -> list[Section]:
        return documents.outstanding(self.period, self.sees_names)


REPORTS = RatingsView, CashLogView, MarkersView


class PatronListView(ReportView):
    """The list of patrons as a file that can be imported again."""

    readers, formats = MERGERS, ("csv", "xlsx")

    def document(self, in_full: bool = False) -> Document:
        listed = Patron.objects.filter(merged_into=None).exclude(card__startswith=ERASED)
        rows: list[list[Cell]] = [list(row) for row in listed.values_list(*DETAILS)]
        headings = [PatronImporter.columns[name].label for name in DETAILS]
        section = Section(_("Patrons"), headings, rows)
        return Document(_("Patrons"), House.current().name, "patrons", [section])

    def page(self, request: HttpRequest) -> HttpResponse:
        return redirect("import-patrons")
