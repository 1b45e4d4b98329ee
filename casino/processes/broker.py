"""Where Celery's messages go: by default a queue in the house's own database."""

import os

from kombu.transport import pgmq
from pgmq import PGMQueue
from psycopg_pool import ConnectionPool

from casino.database import place
from casino.environment import Environment


def configuration() -> dict[str, object]:
    if url := Environment().broker_url:
        return {"broker_url": url}
    options = {"visibility_timeout": 300, "wait_time_seconds": 1, "polling_interval": 0.05}
    return {
        "broker_url": "pgmq://database",  # only a label
        "broker_transport": f"{__name__}:{Transport.__name__}",
        "broker_transport_options": options | {"init_extension": False},
    }


class Transport(pgmq.Transport):
    """It connects just as Django does.

    pgmq's own way keeps five parts of a URL, and makes up any that is missing. That could lead it
    to somebody else's server on localhost:5432.
    """

    def _create_pgmq_client(self) -> PGMQueue:
        where = place.conninfo(os.environ["DATABASE_URL"])
        self.pool = ConnectionPool(where, min_size=1, max_size=4, timeout=5, open=True)
        return PGMQueue(conn_string=None, pool=self.pool, init_extension=False)

    def close_connection(self, connection: object) -> None:
        was_open = self._pgmq_client is not None
        try:
            super().close_connection(connection)
        finally:
            if was_open:
                self.pool.close()
