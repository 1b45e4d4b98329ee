"""Finding a round, and its page."""

from django.urls import path

from audit.rounds import views

urlpatterns = [
    path("admin/audit/round/", views.search, name="rounds"),
    path("admin/audit/round/<str:id>/change/", views.page, name="round"),
]
