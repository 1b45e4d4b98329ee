"""The month's routes and its page."""

from django.urls import path

from audit.months import api, views

routes = [
    path("months/<slug:month>/", api.MonthApiView.as_view()),
    path("months/<slug:month>/close/", api.CloseView.as_view()),
]
urlpatterns = [path("month/", views.MonthView.as_view(), name="month")]
