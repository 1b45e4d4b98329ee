"""Sharing a process's threads and connections out, so that slow requests cannot take them all."""

import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

PATIENCE = 3  # seconds in line. A tablet gives up after 4, and sends the request again.


class Full(Exception):
    pass


class Places:
    """The most threads that one kind of request may hold, waiting or working."""

    def __init__(self, count: int) -> None:
        self._free = threading.Semaphore(count)

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise Full
        try:
            yield
        finally:
            self._free.release()


class Lane:
    """A few database connections. A request waits for one, and has it to itself."""

    def __init__(self, width: int, lock_timeout: str) -> None:
        self._free: queue.SimpleQueue[BaseDatabaseWrapper] = queue.SimpleQueue()
        session = {"lock_timeout": lock_timeout, "idle_in_transaction_session_timeout": "5s"}
        for _ in range(width):
            connection = connections[DEFAULT_DB_ALIAS].copy()
            connection.settings_dict["SESSION"] = session
            connection.inc_thread_sharing()
            self._free.put(connection)

    def __enter__(self) -> None:
        try:
            connections[DEFAULT_DB_ALIAS] = self._free.get(timeout=PATIENCE)
        except queue.Empty:
            raise Full from None

    def __exit__(self, *error: object) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        del connections[DEFAULT_DB_ALIAS]
        self._free.put(connection)
