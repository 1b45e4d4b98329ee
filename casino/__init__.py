"""The wiring: settings, routes, the Celery app, the `pitbook` command and its services."""
