"""The house's own events."""

from django.urls import path

from audit.house_log import views

urlpatterns = [
    path("admin/audit/houseevent/", views.search, name="house-events"),
    path("admin/audit/houseevent/<id:id>/change/", views.page, name="house-event"),
]
