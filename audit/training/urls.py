"""A training table's routes."""

from django.urls import path

from audit.training import api

routes = [
    path("tables/<code:table>/payout-tests/", api.TestView.as_view()),
    path("tables/<code:table>/payout-tests/answers/", api.AnswersView.as_view()),
]
