"""A shift's report, and its tray."""

from django.urls import path

from audit.shifts import api, views

routes = [
    path("shifts/<id:id>/report/", api.ReportView.as_view()),
]
urlpatterns = [
    path("tray/table/<code:table>/", views.latest),
    path("tray/<id:shift>/", views.page, name="tray"),
]
