"""The queue in the house's own database."""

import pytest
from kombu import Connection

from casino.database.cluster import RUNTIME
from casino.processes import broker


@pytest.fixture
def connection(cluster, database, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", cluster.url(RUNTIME, database))
    monkeypatch.setattr(
        "kombu.transport.pgmq.PGMQueue", lambda **parts: pytest.fail("kombu made its own client.")
    )
    with Connection(transport=broker.Transport) as connection:
        yield connection


def test_a_message_goes_through_the_houses_database_and_no_client_of_kombus(connection, superuser):
    with connection.SimpleQueue("jobs") as queue:
        queue.put({"shift": 3})
        assert superuser.execute("SELECT count(*) FROM pgmq.q_jobs").fetchone() == (1,)
        message = queue.get(timeout=5)
        message.ack()
    assert (message.payload, connection.connected) == ({"shift": 3}, True)
    assert superuser.execute("SELECT count(*) FROM pgmq.q_jobs").fetchone() == (0,)


def test_closing_gives_the_connections_back_and_the_transport_can_connect_again(connection):
    transport = connection.transport
    for _ in range(2):
        opened, pool = transport.establish_connection(), transport.pool
        assert not pool.closed
        transport.close_connection(opened)
        assert pool.closed


def test_a_connection_that_the_database_has_cut_is_known_to_be_lost(connection, superuser):
    connection.connect()
    superuser.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE usename = %s AND datname = current_database()",
        [RUNTIME],
    )
    assert not connection.connected
