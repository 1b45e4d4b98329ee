"""The back office's routes."""

from django.urls import path

from audit.api import disputes, reports, seals

urlpatterns = [
    path("shifts/<id:id>/report/", reports.ReportView.as_view()),
    path("tables/<code:table>/disputes/", disputes.OpenDisputeView.as_view()),
    path("reports/<slug:name>/", reports.PeriodReportView.as_view()),
    path("checkpoint/", seals.CheckpointView.as_view()),
    path("checkpoint/keys/", seals.KeysView.as_view()),
]
