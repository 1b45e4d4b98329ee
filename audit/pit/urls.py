"""A dealer's routes to the pit, the section's pages, and any table's slips."""

from django.urls import path

from audit.pit import api, views

routes = [
    path("tables/<code:table>/help/", api.HelpView.as_view()),
    path("tables/<code:table>/incidents/", api.IncidentView.as_view()),
]
urlpatterns = [
    path("tray/table/<code:table>/fill/", views.slip, {"name": "fill"}, name="fill"),
    path("tray/table/<code:table>/credit/", views.slip, {"name": "credit"}, name="credit"),
    path("section/", views.section, name="section"),
    path("section/tables/", views.choose, name="section-tables"),
    path("section/<code:table>/seat/", views.seat, name="section-seat"),
    path("section/<code:table>/seat/<id:number>/", views.seat, name="section-seat"),
    path("section/<code:table>/<slug:name>/", views.act, name="section-act"),
]
