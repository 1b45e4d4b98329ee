"""The routes for whoever keeps a copy of the checkpoints, and the house's events."""

from django.urls import path

from audit.integrity import api
from audit.integrity.views import house_log

routes = [
    path("checkpoint/", api.CheckpointView.as_view()),
    path("checkpoint/keys/", api.KeysView.as_view()),
]
urlpatterns = [
    path("admin/audit/houseevent/", house_log.search, name="house-events"),
    path("admin/audit/houseevent/<id:id>/change/", house_log.page, name="house-event"),
]
