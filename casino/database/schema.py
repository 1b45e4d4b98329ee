"""Migrating as the owner, and giving the services' role no more than it needs."""

from collections.abc import Callable
from contextlib import closing

from django.core.management import call_command
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor
from pgmq.install import get_embedded_install_sql
from psycopg import sql

from tables.floor.failover import breaks
from tables.trail import locks, prepared
from tables.trail.locks import Lock

_GRANTS = """
    GRANT USAGE ON SCHEMA public TO {role};
    GRANT USAGE, CREATE ON SCHEMA pgmq TO {role};
    GRANT USAGE, SELECT ON ALL SEQUENCES IN SCHEMA public TO {role};
"""
# Only a queue's owner can use it. The sweep finds whatever its messages asked for.
_DROP_OTHERS_QUEUES = """
    SELECT pgmq.drop_queue(queue_name) FROM pgmq.meta
    JOIN pg_tables ON schemaname = 'pgmq' AND tablename = 'q_' || queue_name
    WHERE tableowner <> %s AND pg_has_role(tableowner, 'USAGE')
"""
# The broker's queues are left out. The services make them, so they are not the owner's to grant.
_RIGHTS = """
    SELECT nspname, relname, CASE
        WHEN relkind = 'v' OR relname = 'django_migrations' THEN 'SELECT'
        WHEN pg_class.oid IN (
            SELECT tgrelid FROM pg_trigger WHERE tgfoid = 'refuse_change'::regproc
        ) THEN 'SELECT, INSERT'
        ELSE 'SELECT, INSERT, UPDATE, DELETE' END
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE nspname IN ('public', 'pgmq') AND relkind IN ('r', 'p', 'v')
        AND pg_has_role(relowner, 'USAGE') AND pg_get_userbyid(relowner) <> %s
"""


def target() -> str:
    """Return the names of the newest migrations, or nothing if the database has them all."""
    executor = MigrationExecutor(connection)
    newest = executor.loader.graph.leaf_nodes()
    return " ".join(map(".".join, newest)) if executor.migration_plan(newest) else ""


def prepare(runtime_role: str | None, first: Callable[[str], None] | None = None) -> None:
    """Bring the schema up to date. With no role, no rights are given.

    If there is anything to migrate, `first` is called with the target before that begins.
    """
    # Several hosts may start at once. They take turns, for as long as a dump and a migration last.
    with closing(connection), locks.in_turn(Lock.MIGRATION, idle_timeout="0"):
        prepared.run("SELECT set_config('lock_timeout', '0', false)", [])
        if first and (wanted := target()):
            first(wanted)
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT to_regclass('pgmq.meta')")
            if cursor.fetchone() == (None,):
                cursor.execute(get_embedded_install_sql())
            if runtime_role:
                _grant(cursor, runtime_role)
        breaks.notice()


def _grant(cursor: CursorWrapper, runtime_role: str) -> None:
    role = sql.Identifier(runtime_role)
    cursor.execute(sql.SQL(_GRANTS).format(role=role).as_string())
    cursor.execute(_DROP_OTHERS_QUEUES, [runtime_role])
    cursor.execute(_RIGHTS, [runtime_role])
    for schema, table, rights in cursor.fetchall():
        grant = sql.SQL("REVOKE ALL ON {0} FROM {1}; GRANT {2} ON {0} TO {1}")
        cursor.execute(
            grant.format(sql.Identifier(schema, table), role, sql.SQL(rights)).as_string()
        )
