"""Prepared statements, for the few queries that run with every card."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections

_FEW = 10  # rows; a cursor holds on to its last ones


def run(sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
    """Run one statement on Django's connection, in whatever transaction that is in.

    The server binds the parameters, which also keeps a hole card out of its error log.
    """
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    # A cursor for each statement: psycopg works out its adapters again whenever that changes.
    kept = vars(database).setdefault("kept_cursors", {})
    with database.wrap_database_errors:
        cursor = kept.pop(sql, None)
        if cursor is None or cursor.connection is not database.connection:
            cursor = psycopg.Cursor(database.connection)
        rows: list[tuple[Any, ...]] = cursor.execute(
            sql, parameters, prepare=True, binary=True
        ).fetchall()
    if len(rows) <= _FEW:
        kept[sql] = cursor
    return rows
