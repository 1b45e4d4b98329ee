"""Changing the limits of many tables."""

from django.urls import path

from audit.limits import api, views

routes = [path("limits/", api.LimitsView.as_view())]
urlpatterns = [path("limits/", views.page, name="limits")]
