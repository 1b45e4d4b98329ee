"""The section's pages."""

from django.urls import path

from audit.section import views

urlpatterns = [
    path("section/", views.section, name="section"),
    path("section/tables/", views.choose, name="section-tables"),
    path("section/<code:table>/seat/", views.seat, name="section-seat"),
    path("section/<code:table>/seat/<id:number>/", views.seat, name="section-seat"),
    path("section/<code:table>/<slug:name>/", views.act, name="section-act"),
]
