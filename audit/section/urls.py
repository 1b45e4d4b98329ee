"""The section's pages, and its slips for the tables that are dealt too."""

from django.urls import path

from audit.section import views

urlpatterns = [
    path("tray/table/<code:table>/fill/", views.slip, {"name": "fill"}, name="fill"),
    path("tray/table/<code:table>/credit/", views.slip, {"name": "credit"}, name="credit"),
    path("section/", views.section, name="section"),
    path("section/tables/", views.choose, name="section-tables"),
    path("section/<code:table>/seat/", views.seat, name="section-seat"),
    path("section/<code:table>/seat/<id:number>/", views.seat, name="section-seat"),
    path("section/<code:table>/<slug:name>/", views.act, name="section-act"),
]
