"""The routes that other systems read, and the page for files."""

from django.urls import path

from audit.outlets import api, lists, pages

routes = [
    path("tables/", lists.TablesView.as_view()),
    path("shifts/", lists.ShiftsView.as_view()),
    path("rounds/", lists.RoundsView.as_view()),
    path("disputes/", lists.DisputesView.as_view()),
    path("visits/", lists.VisitsView.as_view()),
    path("findings/", lists.FindingsView.as_view()),
    path("events/", api.FeedView.as_view()),
    path("files/<slug:name>/", api.FlatFileView.as_view()),
]
urlpatterns = [path("files/", pages.page, name="files")]
