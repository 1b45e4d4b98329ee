"""The card of a rule set, and of a table."""

from django.urls import path

from audit.rules_card import views

urlpatterns = [
    path("rules/<id:id>/", views.page),
    path("rules/table/<code:table>/", views.page),
]
