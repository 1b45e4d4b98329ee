"""The route for the reports on a period."""

from django.http import HttpResponse
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from audit.core.api import PERIOD, PERIOD_AND_FORMAT, REPORT, REPORT_FORMATS, period_and_format
from audit.core.documents import download
from audit.reports import catalogue
from tables.api.base import ApiView
from tables.api.callers import SYSTEM
from tables.api.problems import Problem
from tables.api.schema import problems
from tables.models import Role


class PeriodReportView(ApiView):
    roles = frozenset({Role.MANAGER, Role.AUDITOR, SYSTEM})
    takes = PERIOD_AND_FORMAT

    @extend_schema(
        operation_id="get_period_report",
        summary="Download a report for a period",
        parameters=[
            OpenApiParameter("name", str, OpenApiParameter.PATH, enum=list(catalogue.TITLES)),
            *PERIOD,
            OpenApiParameter("format", enum=REPORT_FORMATS),
        ],
        responses=REPORT | problems(400),
    )
    def get(self, request: Request, name: str) -> HttpResponse:
        if name not in catalogue.TITLES:
            raise Problem(404, "not-found", f"The reports are: {', '.join(catalogue.TITLES)}.")
        period, format = period_and_format(request, catalogue.REPORTS[name].days)
        return download.download(
            lambda: catalogue.document(name, period, format), format, self.caller.staff
        )
