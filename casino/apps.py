"""The wiring as a Django app, so that every process has the Celery app."""

import os
from importlib import import_module

from django.apps import AppConfig
from django.db.backends.signals import connection_created

from casino.database import sessions


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        import_module("casino.celery")
        connection_created.connect(sessions.set_up)
        os.register_at_fork(after_in_child=sessions.leave_to_parent)
