"""A dealer's page, and a training table's routes. The list is among the reports on a period."""

from django.urls import path

from audit.staff import api, views

routes = [
    path("reports/dealers/<id:id>/", api.DealerApiView.as_view()),
    path("tables/<code:table>/payout-tests/", api.TestView.as_view()),
    path("tables/<code:table>/payout-tests/answers/", api.AnswersView.as_view()),
]
urlpatterns = [path("reports/dealers/<id:id>/", views.DealerView.as_view(), name="dealer")]
