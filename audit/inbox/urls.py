"""The inbox's pages and routes."""

from django.urls import path

from audit.inbox import views

urlpatterns = [path("inbox/", views.page, name="inbox")]
