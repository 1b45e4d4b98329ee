"""The routes for whoever keeps a copy of the checkpoints."""

from django.urls import path

from audit.integrity import api

routes = [
    path("checkpoint/", api.CheckpointView.as_view()),
    path("checkpoint/keys/", api.KeysView.as_view()),
]
