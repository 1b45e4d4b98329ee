"""The advice. Yield is among the reports on a period, under the name `floor`."""

from django.urls import path

from audit.core.api import ReportApiView
from audit.planning import views


class AdviceApiView(ReportApiView):
    """Download the advice on how many tables to open, and at what minimum"""

    reports, operation = [views.AdviceView], "get_advice"


routes = [path("reports/advice/", AdviceApiView.as_view())]
urlpatterns = [path("reports/advice/", views.AdviceView.as_view(), name="advice")]
