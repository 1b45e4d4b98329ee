"""A host that freezes is cut off, and its work goes to another."""

import psycopg
import pytest
from django.db import Error, connection, transaction

from tables.trail import locks, writer
from tests.pit import eventually


def is_free(superuser):
    return not superuser.execute(
        "SELECT FROM pg_locks JOIN pg_database ON oid = database "
        "WHERE locktype = 'advisory' AND datname = current_database()"
    ).rowcount


def test_a_job_that_falls_silent_loses_its_lock_and_one_that_ends_leaves_no_limit(superuser):
    with locks.alone("job", "1min") as ours:
        assert ours
        assert not is_free(superuser)
    assert connection.connection.execute("SHOW idle_session_timeout").fetchone() == ("0",)
    with locks.alone("job", "100ms"):
        eventually(lambda: is_free(superuser))


@pytest.mark.slow
def test_a_transaction_that_falls_silent_loses_the_house(superuser):
    def freeze():
        writer.lock_house()
        assert not is_free(superuser)
        eventually(lambda: is_free(superuser), timeout=30)

    with pytest.raises((Error, psycopg.Error)):
        transaction.atomic(freeze)()
