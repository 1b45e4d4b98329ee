"""The page that imports staff."""

from django.urls import path

from audit.staff import views

urlpatterns = [
    path("staff/import/", views.page, name="import-staff"),
]
