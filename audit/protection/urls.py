"""Game protection's routes and pages."""

from django.urls import path

from audit.protection import api, views

routes = [
    path("findings/<id:id>/", api.FindingView.as_view()),
    path("findings/<id:id>/close/", api.CloseView.as_view()),
    path("luck/", api.LuckView.as_view()),
]
urlpatterns = [
    path("findings/", views.queue, name="findings"),
    path("findings/<id:id>/", views.finding, name="finding"),
    path("luck/", views.luck, name="luck"),
]
