"""A shift's report, its tray, and the review queue."""

from django.urls import path

from audit.shifts import api
from audit.shifts.views import report, reviews, tray

routes = [
    path("shifts/<id:id>/report/", api.ShiftReportApiView.as_view()),
]
urlpatterns = [
    path("admin/audit/shift/<id:id>/change/", report.shift, name="shift"),
    path(
        "admin/audit/report/<id:id>/change/", report.ShiftReportView.as_view(), name="shift-report"
    ),
    path("tray/table/<code:table>/", tray.latest),
    path("tray/<id:shift>/", tray.page, name="tray"),
    path("review/", reviews.page, name="review"),
    path("review/past/", reviews.history, name="past-reviews"),
]
