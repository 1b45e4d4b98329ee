"""Prepared statements, for the few queries that run with every card."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import connection


def run(sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
    """Run one statement on Django's connection, in whatever transaction that is in.

    The server binds the parameters, which also keeps a hole card out of its error log.
    """
    connection.ensure_connection()
    with connection.wrap_database_errors, psycopg.Cursor(connection.connection) as cursor:
        return cursor.execute(sql.encode(), parameters, prepare=True, binary=True).fetchall()
