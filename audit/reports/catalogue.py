"""The reports for a period."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from audit.core.documents.document import Document
from audit.core.period import Period
from audit.reports import floor, oversight, pit
from tables.errors import Malformed, quoted

AS_DATA = ("csv", "xlsx", "json")  # these have every row, where a page or a PDF has the latest


class PeriodReport(NamedTuple):
    title: StrOrPromise
    make: Callable[[Period, str], Document]  # for a period and a format
    days: int = 1  # how many it is for, up to today, if none are chosen


REPORTS = {
    "pit": PeriodReport(
        gettext_lazy("The pit"),
        lambda period, format: pit.document(period, format == "pdf", format in AS_DATA),
    ),
    "floor": PeriodReport(
        gettext_lazy("Running the floor"), lambda period, format: floor.document(period), days=28
    ),
    "exceptions": PeriodReport(
        gettext_lazy("Exceptions"),
        lambda period, format: oversight.exceptions_document(period, format in AS_DATA),
    ),
    "dealers": PeriodReport(
        gettext_lazy("Dealers"), lambda period, format: oversight.dealers_document(period)
    ),
    "access": PeriodReport(
        gettext_lazy("Staff access"), lambda period, format: oversight.access_document(period)
    ),
}
TITLES = {name: report.title for name, report in REPORTS.items()}


def document(name: str, period: Period, format: str) -> Document:
    if name not in REPORTS:
        raise Malformed(f"There is no report {quoted(name)}. Choose from {', '.join(REPORTS)}.")
    return REPORTS[name].make(period, format)
