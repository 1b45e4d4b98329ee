"""A dealer's routes to the pit."""

from django.urls import path

from audit.pit import api

routes = [
    path("tables/<code:table>/help/", api.HelpView.as_view()),
    path("tables/<code:table>/incidents/", api.IncidentView.as_view()),
]
