"""The routes that other systems read, and the page for files."""

from django.urls import path

from audit.data import api, lists, views

routes = [
    path("tables/", lists.TablesView.as_view()),
    path("shifts/", lists.ShiftsView.as_view()),
    path("rounds/", lists.RoundsView.as_view()),
    path("disputes/", lists.DisputesView.as_view()),
    path("events/", api.FeedView.as_view()),
    path("files/<slug:name>/", api.FlatFileApiView.as_view()),
]
urlpatterns = [path("files/", views.page, name="files")]
