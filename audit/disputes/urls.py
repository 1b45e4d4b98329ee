"""The route that opens a dispute. Its pages are in the admin."""

from django.urls import path

from audit.disputes import api, views

routes = [
    path("tables/<code:table>/disputes/", api.OpenDisputeView.as_view()),
]
urlpatterns = [
    path("admin/audit/dispute/add/", views.new, name="new-dispute"),
    path("admin/audit/dispute/<id:id>/change/", views.page, name="dispute"),
]
