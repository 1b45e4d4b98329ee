"""The review queue, and past reviews."""

from django.urls import path

from audit.reviews import views

urlpatterns = [
    path("review/", views.page, name="review"),
    path("review/past/", views.history, name="past-reviews"),
]
