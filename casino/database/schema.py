"""Migrating as the owner, and giving the services' role no more than it needs."""

from django.core.management import call_command
from django.db import connection, transaction
from pgmq.install import get_embedded_install_sql
from psycopg import sql

_GRANTS = """
    GRANT USAGE ON SCHEMA public TO {role};
    GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public, pgmq TO {role};
    GRANT USAGE, SELECT ON ALL SEQUENCES IN SCHEMA public TO {role};
    GRANT USAGE, CREATE ON SCHEMA pgmq TO {role};
    REVOKE INSERT, UPDATE, DELETE ON django_migrations FROM {role};
"""
_APPEND_ONLY = """
    SELECT DISTINCT relname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid
    WHERE tgfoid = 'refuse_change'::regproc
"""


def prepare(runtime_role: str | None) -> None:
    """Bring the schema up to date. None is a house that runs with one role for everything."""
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT to_regclass('pgmq.meta')")
        if cursor.fetchone() == (None,):
            cursor.execute(get_embedded_install_sql())
        if runtime_role is None:
            return
        role = sql.Identifier(runtime_role)
        cursor.execute(sql.SQL(_GRANTS).format(role=role).as_string())
        cursor.execute(_APPEND_ONLY)
        for (table,) in cursor.fetchall():
            revoke = sql.SQL("REVOKE UPDATE, DELETE, TRUNCATE ON {} FROM {}")
            cursor.execute(revoke.format(sql.Identifier(table), role).as_string())
