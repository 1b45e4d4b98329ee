"""Game protection's routes and pages."""

from django.urls import path

from audit.protection import api, views

routes = [
    path("findings/", api.FindingsView.as_view()),
    path("findings/<id:id>/", api.FindingApiView.as_view()),
    path("findings/<id:id>/close/", api.CloseView.as_view()),
    path("findings/<id:id>/pass/", api.PassView.as_view()),
    path("luck/", api.LuckApiView.as_view()),
]
urlpatterns = [
    path("findings/", views.queue, name="findings"),
    path("findings/<id:id>/", views.FindingView.as_view(), name="finding"),
    path("luck/", views.LuckView.as_view(), name="luck"),
]
