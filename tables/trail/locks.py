"""PostgreSQL's advisory locks. A host that freezes does not keep one for ever."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum

from django.db import Error, transaction

from tables.trail import prepared

_SET_TIMEOUT = """SELECT current_setting('idle_session_timeout'),
    set_config('idle_session_timeout', %s, false)"""


class Lock(IntEnum):
    """The keys are any numbers that nothing else in the database locks."""

    HOUSE = 0x50495442
    INDEX = 0x50495443
    SEALS = 0x50495444
    MIGRATION = 0x50495445
    FEED = 0x50495446


def take(lock: Lock, idle_timeout: str | None = None) -> None:
    """Wait for a lock, and hold it until the transaction ends or is idle for that long."""
    prepared.run(
        "SELECT set_config(name, coalesce(%s, current_setting(name)), true) "
        "FROM pg_advisory_xact_lock(%s), text('idle_in_transaction_session_timeout') AS name",
        [idle_timeout, lock.value],
    )


def take_named(name: str) -> None:
    """Wait for the lock of this name, and hold it until the transaction ends."""
    prepared.run("SELECT true FROM pg_advisory_xact_lock(hashtextextended(%s, 0))", [name])


def try_to_take(lock: Lock) -> bool:
    """Hold a lock until the transaction ends. Return False at once if someone else has it."""
    return prepared.run("SELECT pg_try_advisory_xact_lock(%s)", [lock.value]) == [(True,)]


@contextmanager
def in_turn(lock: Lock, idle_timeout: str) -> Iterator[None]:
    """Wait for a lock for as long as it takes, and hold it across transactions."""
    with transaction.atomic():
        prepared.run("SELECT set_config('lock_timeout', '0', true)", [])
        prepared.run("SELECT true FROM pg_advisory_lock(%s)", [lock.value])
    with _held(lock.value, idle_timeout):
        yield


@contextmanager
def alone(name: str, idle_timeout: str = "10min") -> Iterator[bool]:
    """Yield whether we have the lock. It never waits, so work that is stuck takes one thread."""
    [(key, ours)] = prepared.run(
        "SELECT key, pg_try_advisory_lock(key) FROM hashtextextended(%s, 0) AS key", [name]
    )
    if not ours:
        yield False
        return
    with _held(key, idle_timeout):
        yield True


@contextmanager
def _held(key: int, idle_timeout: str) -> Iterator[None]:
    """Release a session's lock afterwards. A holder that is idle for too long is cut off."""
    [(before, _)] = prepared.run(_SET_TIMEOUT, [idle_timeout])
    try:
        yield
    finally:
        with suppress(Error):  # then the connection is gone, and the lock with it
            prepared.run("SELECT pg_advisory_unlock(%s)", [key])
            prepared.run(_SET_TIMEOUT, [before])
