"""The routes for the reports on a period."""

from audit.core.api import ReportApiView
from audit.reports import views


class PeriodReportApiView(ReportApiView):
    """Download a report for a period"""

    reports, operation = views.REPORTS, "get_period_report"


class MorningApiView(ReportApiView):
    """Download the morning page of a gaming day"""

    reports, operation = [views.MorningView], "get_morning_page"


class AdviceApiView(ReportApiView):
    """Download the advice on how many tables to open, and at what minimum"""

    reports, operation = [views.AdviceView], "get_advice"
