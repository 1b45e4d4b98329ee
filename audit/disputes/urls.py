"""The route that opens a dispute. Its pages are in the admin."""

from django.urls import path

from audit.disputes import api

routes = [
    path("tables/<code:table>/disputes/", api.OpenDisputeView.as_view()),
]
