"""The reports for a period."""

from django.urls import path

from audit.reports import api, views

routes = [
    path("reports/<slug:name>/", api.PeriodReportView.as_view()),
]
urlpatterns = [
    path("reports/", views.page, name="reports"),
    path("reports/sign/", views.sign_day, name="sign-day"),
    path("reports/<slug:name>/", views.page, name="report"),
]
