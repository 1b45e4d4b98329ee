"""Noticing that a connection died while it lay idle, before a request has to fail on it."""

import threading
import time

from django.db import connection

AFTER = 1  # seconds. Django's own check would cost every card a query.

_last = threading.local()


def drop_dead_connection() -> None:
    now = time.monotonic()
    was_idle = now - getattr(_last, "used", now) >= AFTER
    _last.used = now
    if was_idle and connection.connection and not connection.is_usable():
        connection.close()
