"""The wiring as a Django app, so that every process has the Celery app."""

from importlib import import_module

from django.apps import AppConfig


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        import_module("casino.jobs")
