"""Locks that last longer than a transaction, and that a frozen host does not keep for ever."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import Error

from tables.trail import prepared

_SET_SILENCE = """SELECT current_setting('idle_session_timeout'),
    set_config('idle_session_timeout', %s, false)"""


@contextmanager
def alone(name: str, silence: str = "10min") -> Iterator[bool]:
    """Yield whether we have the lock. It never waits, so work that is stuck takes one thread."""
    [(key, ours)] = prepared.run(
        "SELECT key, pg_try_advisory_lock(key) FROM hashtextextended(%s, 0) AS key", [name]
    )
    if not ours:
        yield False
        return
    with held(key, silence):
        yield True


@contextmanager
def held(key: int, silence: str) -> Iterator[None]:
    """PostgreSQL cuts off a holder that says nothing for as long as `silence`."""
    [(before, _)] = prepared.run(_SET_SILENCE, [silence])
    try:
        yield
    finally:
        with suppress(Error):  # then the connection is gone, and the lock with it
            prepared.run("SELECT pg_advisory_unlock(%s)", [key])
            prepared.run(_SET_SILENCE, [before])
