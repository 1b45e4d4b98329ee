"""The route for the reports on a period."""

from audit.core.api import ReportApiView
from audit.reports import views


class PeriodReportApiView(ReportApiView):
    """Download a report for a period"""

    reports, operation = views.REPORTS, "get_period_report"
