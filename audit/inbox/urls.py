"""The inbox's routes and pages."""

from django.urls import path

from audit.inbox import api, views

routes = [
    path("inbox/", api.InboxView.as_view()),
    path("inbox/<id:id>/", api.ItemView.as_view()),
    path("inbox/<id:id>/acknowledge/", api.AcknowledgeView.as_view()),
    path("inbox/<id:id>/assign/", api.AssignView.as_view()),
    path("inbox/<id:id>/notes/", api.NoteView.as_view()),
]
urlpatterns = [
    path("inbox/", views.page, name="inbox"),
    path("inbox/<id:id>/", views.item, name="inbox-item"),
    path("inbox/messages/", views.choices, name="inbox-choices"),
]
