"""The search box's results, and the page of a background job."""

from django.urls import path

from audit.core import views
from audit.core.shell import search

urlpatterns = [
    path("search/", search.page, name="search"),
    path("errands/<uuid:id>/", views.page, name="background-job"),
]
