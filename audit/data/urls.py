"""The routes that other systems read, and the page for files."""

from django.urls import path

from audit.data import views
from audit.data.api import files, lists

routes = [
    path("tables/", lists.TablesView.as_view()),
    path("shifts/", lists.ShiftsView.as_view()),
    path("rounds/", lists.RoundsView.as_view()),
    path("disputes/", lists.DisputesView.as_view()),
    path("visits/", lists.VisitsView.as_view()),
    path("findings/", lists.FindingsView.as_view()),
    path("events/", files.FeedView.as_view()),
    path("files/<slug:name>/", files.FlatFileView.as_view()),
]
urlpatterns = [path("files/", views.page, name="files")]
