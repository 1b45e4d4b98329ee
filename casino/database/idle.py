"""Noticing that a connection died while it lay idle, before a request has to fail on it."""

import time

from django.db import DEFAULT_DB_ALIAS, connections

AFTER = 1  # seconds. Django's own check would cost every card a query.


def drop_dead_connection() -> None:
    now, connection = time.monotonic(), connections[DEFAULT_DB_ALIAS]
    was_idle = now - vars(connection).get("last_used", now) >= AFTER
    vars(connection)["last_used"] = now
    if was_idle and connection.connection and not connection.is_usable():
        connection.close()
