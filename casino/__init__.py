"""The wiring: settings, routes, the Celery app, the `pitbook` command and its services."""

import gc

# At Python's own threshold, a fifth of each process's start goes on looking for garbage.
gc.set_threshold(20_000, 20, 100)
