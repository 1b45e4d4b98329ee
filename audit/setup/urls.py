"""Changing the limits of many tables, and the card of a rule set or of a table."""

from django.urls import path

from audit.setup import api
from audit.setup.views import limits, rules_card

routes = [path("limits/", api.LimitsView.as_view())]
urlpatterns = [
    path("limits/", limits.page, name="limits"),
    path("rules/<id:id>/", rules_card.page),
    path("rules/table/<code:table>/", rules_card.page),
]
