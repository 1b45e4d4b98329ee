"""The reports for a period."""

from django.urls import path

from audit.core.report_view import by_name
from audit.reports import api, views
from audit.staff.public import DealersPage

routes = [
    path("reports/advice/", api.AdviceApiView.as_view()),
    path("reports/morning/", api.MorningApiView.as_view()),
    path("reports/<slug:name>/", api.PeriodReportApiView.as_view()),
]
urlpatterns = [
    path("reports/", views.opening, name="morning"),
    path("reports/advice/", views.AdviceView.as_view(), name="advice"),
    path("reports/dealers/", DealersPage.as_view(), name="dealers"),
    path("reports/pit/", views.PitView.as_view(), name="reports"),
    path("reports/sign/", views.sign_day, name="sign-day"),
    path("reports/<slug:name>/", by_name(views.REPORTS), name="report"),
]
