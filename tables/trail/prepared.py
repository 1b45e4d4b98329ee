"""Prepared statements, for the few queries that run with every card."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from psycopg import pq

_FEW = 10  # rows; a cursor holds on to its last ones
_FORGOTTEN = b"26000"  # the state of an error that says that there is no such statement


def run(sql: str, parameters: Sequence[object]) -> list[tuple[Any, ...]]:
    """Run one statement on Django's connection, in whatever transaction that is in.

    The server binds the parameters, which also keeps a hole card out of its error log.
    """
    database, kept = _connected()
    with database.wrap_database_errors:
        # A cursor for each statement: psycopg works out its adapters again whenever that changes.
        cursor = kept.pop(sql, None) or psycopg.Cursor(database.connection)
        rows: list[tuple[Any, ...]]
        rows = cursor.execute(sql, parameters, prepare=True, binary=True).fetchall()
    if len(rows) <= _FEW:
        kept[sql] = cursor
    return rows


def change(sql: bytes, parameters: Sequence[object]) -> list[str]:
    """Run a statement that has $1, $2 and so on, and return its first column as text.

    It is a single call of libpq. A cursor releases the GIL several times, and each time has to wait
    to get it back from the other tables' threads.
    """
    database, kept = _connected()
    link = database.connection.pgconn
    is_binary = [type(each) is bytes for each in parameters]
    values = [v if v is None or type(v) is bytes else str(v).encode() for v in parameters]
    with database.wrap_database_errors:
        if database.in_atomic_block:
            return _changed(link, link.exec_params(sql, values, None, is_binary))
        if name := kept.get(sql):
            result = link.exec_prepared(name, values, is_binary)
            # psycopg drops all prepared statements after a rollback.
            if result.error_field(pq.DiagnosticField.SQLSTATE) != _FORGOTTEN:
                return _changed(link, result)
        name = b"pitbook_%d" % hash(sql)
        _changed(link, link.prepare(name, sql))
        kept[sql] = name
        return _changed(link, link.exec_prepared(name, values, is_binary))


def _changed(link: pq.abc.PGconn, result: pq.abc.PGresult) -> list[str]:
    if result.status in (pq.ExecStatus.COMMAND_OK, pq.ExecStatus.TUPLES_OK):
        return [(result.get_value(row, 0) or b"").decode() for row in range(result.ntuples)]
    if link.status != pq.ConnStatus.OK:
        raise psycopg.OperationalError(result.get_error_message())
    raise psycopg.errors.error_from_result(result)


def _connected() -> tuple[BaseDatabaseWrapper, dict[str | bytes, Any]]:
    """Return Django's connection, and the cache of its cursors and prepared statements."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.connection is None:
        database.ensure_connection()
    return database, vars(database.connection).setdefault("kept_statements", {})
