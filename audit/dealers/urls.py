"""The dealers' pages. The list's route in the API is among the reports on a period."""

from django.urls import path

from audit.core.api import ReportApiView
from audit.dealers import views


class DealerApiView(ReportApiView):
    """Download a dealer's page"""

    reports, operation = [views.DealerView], "get_dealer_report"


routes = [path("reports/dealers/<id:id>/", DealerApiView.as_view())]
urlpatterns = [
    path("reports/dealers/", views.DealersPage.as_view(), name="dealers"),
    path("reports/dealers/<id:id>/", views.DealerView.as_view(), name="dealer"),
]
