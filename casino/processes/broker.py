"""Where Celery's messages go: by default a queue in the house's own database."""

import os
import threading
import warnings
from functools import cached_property
from typing import Any, Self, cast

from celery.signals import worker_shutting_down
from kombu.transport import pgmq, virtual
from pgmq import PGMQueue
from psycopg_pool import ConnectionPool

from casino.database import connecting
from casino.environment import Environment

_POLL = 1  # seconds that one query waits for a message
_stopping = threading.Event()


@worker_shutting_down.connect
def _stop_polling(**signal: object) -> None:
    _stopping.set()


def configuration() -> dict[str, object]:
    if url := Environment().broker_url:
        return {"broker_url": url}
    options = {"visibility_timeout": 300, "wait_time_seconds": _POLL, "polling_interval": 0.05}
    return {
        "broker_url": "pgmq://database",  # only a label
        "broker_transport": f"{__name__}:{Transport.__name__}",
        "broker_transport_options": options,
    }


class Channel(pgmq.Channel):
    @property
    def pgmq(self) -> PGMQueue:
        return cast(Transport, self.connection).queues


class Transport(pgmq.Transport):
    """The pgmq transport, made to connect just as Django does.

    pgmq's own way keeps five parts of a URL, and makes up any that is missing. That could lead it
    to somebody else's server on localhost:5432. So each method that would use kombu's own client
    is replaced, here and in the channel.
    """

    Channel = Channel
    pool: ConnectionPool | None = None

    @cached_property
    def queues(self) -> PGMQueue:
        where = connecting.conninfo(os.environ["DATABASE_URL"])
        self.pool = ConnectionPool(where, min_size=1, max_size=4, timeout=5, open=True)
        return PGMQueue(conn_string=None, pool=self.pool, init_extension=False)

    def establish_connection(self) -> Self:
        self._check_database()
        return virtual.Transport.establish_connection(self)

    def verify_connection(self, connection: object) -> bool:
        try:
            self._check_database()
        except Exception:
            return False
        return True

    def drain_events(self, connection: object, timeout: Any = None, **options: Any) -> None:
        """Poll once at most. Celery would poll for four more seconds after it is told to stop."""
        if _stopping.is_set():
            raise TimeoutError
        super().drain_events(connection, min(timeout or _POLL, _POLL))  # type: ignore[no-untyped-call]

    def close_connection(self, connection: object) -> None:
        try:
            super().close_connection(connection)
        finally:
            if self.pool:
                self.pool.close()
                del self.pool, self.queues

    def _check_database(self) -> None:
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # pgmq always warns
            self.queues.list_queues()
