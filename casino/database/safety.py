"""What Pitbook asks of a database before it runs on it.

Each question is put in a new session of the role concerned, so that it makes no difference whether
a setting comes from the server, the database, the role, the URL or PGOPTIONS.
"""

from contextlib import suppress

import psycopg
from click import ClickException

from casino.database import place

_NOT_DURABLE = """
    SELECT format('%s is off (its source is: %s)', name, source) FROM pg_settings
    WHERE name IN ('fsync', 'full_page_writes', 'synchronous_commit') AND setting = 'off'
    UNION ALL
    SELECT format('the table %s is unlogged', relname) FROM pg_class
    WHERE relpersistence = 'u' AND relkind = 'r' AND relnamespace = 'public'::regnamespace"""
# A superuser is a member of every role.
_TOO_MIGHTY = """
    SELECT session_user::text FROM (
        SELECT datdba FROM pg_database WHERE datname = current_database()
        UNION SELECT relowner FROM pg_class WHERE oid = to_regclass('public.tables_event')
    ) AS owners (role) WHERE pg_has_role(session_user, role, 'MEMBER')"""


class Unreachable(ClickException):
    pass


def require_durable_commits(url: str) -> None:
    if faults := _ask(url, _NOT_DURABLE):
        raise ClickException(
            f"A crash could lose entries that were confirmed, because {' and '.join(faults)}. "
            "Pitbook does not run until that is put right in PostgreSQL."
        )


def require_one_primary(url: str) -> None:
    """Several names may lead to one server, so each is known by the moment when it started."""
    hosts, primaries = place.each_host(url), set()
    for host in hosts if len(hosts) > 1 else ():
        with suppress(Unreachable):  # which a standby is too, for a session that asks to write
            primaries.update(_ask(host, "SELECT pg_postmaster_start_time()::text"))
    if len(primaries) > 1:
        raise ClickException(
            "Two of the servers in DATABASE_URL take writes, so each would get part of the trail. "
            "Stop the former primary."
        )


def require_limited_role(url: str) -> None:
    for role in _ask(url, _TOO_MIGHTY):
        raise ClickException(
            f"The role {role} in DATABASE_URL owns the database or is a superuser, so the services "
            "could rewrite the trail. Give that URL as PITBOOK_OWNER_DATABASE_URL instead. Then "
            "make a role with CREATE ROLE name LOGIN PASSWORD '...', name it in DATABASE_URL, and "
            "run `pitbook migrate`."
        )


def _ask(url: str, query: str) -> list[str]:
    try:
        with psycopg.connect(place.conninfo(url), autocommit=True) as session:
            return [text for (text,) in session.execute(query)]
    except psycopg.Error as error:
        raise Unreachable(f"Cannot reach the database: {error}") from None
