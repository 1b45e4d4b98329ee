"""The page of a background job."""

from django.urls import path

from audit.core import views

urlpatterns = [
    path("errands/<uuid:id>/", views.page, name="background-job"),
]
