"""Game protection's routes and pages."""

from django.urls import path

import tables.api.urls  # noqa: F401 - it registers the converters
from audit.protection import api, pages

routes = [
    path("findings/<id:id>/", api.FindingView.as_view()),
    path("findings/<id:id>/close/", api.CloseView.as_view()),
    path("luck/", api.LuckView.as_view()),
]
urlpatterns = [
    path("findings/", pages.queue, name="findings"),
    path("findings/<id:id>/", pages.finding, name="finding"),
    path("luck/", pages.luck, name="luck"),
]
