"""A shift's report, and its tray."""

from django.urls import path

from audit.shifts import api, tray_page, views

routes = [
    path("shifts/<id:id>/report/", api.ShiftReportApiView.as_view()),
]
urlpatterns = [
    path("admin/audit/shift/<id:id>/change/", views.shift, name="shift"),
    path(
        "admin/audit/report/<id:id>/change/", views.ShiftReportView.as_view(), name="shift-report"
    ),
    path("tray/table/<code:table>/", tray_page.latest),
    path("tray/<id:shift>/", tray_page.page, name="tray"),
]
