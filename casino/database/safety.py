"""What Pitbook asks of a database before it runs on it.

Each question is put in a new session of the role concerned, so that it makes no difference whether
a setting comes from the server, the database, the role, the URL or PGOPTIONS.
"""

import hashlib
from contextlib import suppress
from urllib.parse import quote, urlencode

import psycopg
from click import ClickException
from psycopg import sql
from psycopg.conninfo import conninfo_to_dict

from casino.database import connecting

_NOT_DURABLE = """
    SELECT format('%s is off (its source is: %s)', name, source) FROM pg_settings
    WHERE name IN ('fsync', 'full_page_writes', 'synchronous_commit') AND setting = 'off'
    UNION ALL
    SELECT format('the table %s is unlogged', relname) FROM pg_class
    WHERE relpersistence = 'u' AND relkind = 'r' AND relnamespace = 'public'::regnamespace"""
# A superuser is a member of every role.
_PRIVILEGED_ROLE = """
    SELECT session_user::text FROM (
        SELECT datdba FROM pg_database WHERE datname = current_database()
        UNION SELECT relowner FROM pg_class WHERE oid = to_regclass('public.tables_event')
    ) AS owners (role) WHERE pg_has_role(session_user, role, 'MEMBER')"""


class Unreachable(ClickException):
    pass


def require_durable_commits(url: str) -> None:
    if faults := _query(url, _NOT_DURABLE):
        raise ClickException(
            f"A crash could lose entries that were confirmed, because {' and '.join(faults)}. "
            "Pitbook does not run until that is put right in PostgreSQL."
        )


def require_one_primary(url: str) -> None:
    """Refuse two servers that take writes. One with two names is known by its start time."""
    hosts, primaries = connecting.each_host(url), set()
    for host in hosts if len(hosts) > 1 else ():
        with suppress(Unreachable):  # which a standby is too, for a session that asks to write
            primaries.update(_query(host, "SELECT pg_postmaster_start_time()::text"))
    if len(primaries) > 1:
        raise ClickException(
            "Two of the servers in DATABASE_URL take writes, so each would get part of the trail. "
            "Stop the former primary."
        )


def require_limited_role(url: str) -> None:
    for role in _query(url, _PRIVILEGED_ROLE):
        raise ClickException(
            f"The role {role} in DATABASE_URL owns the database or is a superuser, so the services "
            "could rewrite the trail. Give that URL as PITBOOK_OWNER_DATABASE_URL instead. Then "
            "make a role with CREATE ROLE name LOGIN PASSWORD '...', name it in DATABASE_URL, and "
            "run `pitbook migrate`."
        )


def _query(url: str, query: str) -> list[str]:
    try:
        with psycopg.connect(connecting.conninfo(url), autocommit=True) as session:
            return [text for (text,) in session.execute(query)]
    except psycopg.Error as error:
        raise Unreachable(f"Cannot reach the database: {error}") from None


def with_a_limited_role(url: str, secret: str) -> str:
    """Return the URL for the services. If this one's role is privileged, make them another.

    Its password follows from the owner's, so that every host arrives at the same one. Where no such
    role can be made or let in, the URL comes back as it is, to be refused with the steps to take.
    """
    if not _query(url, _PRIVILEGED_ROLE):
        return url
    [database] = _query(url, "SELECT current_database()::text")
    role, seed = f"{database[:50]}_services", connecting.parts(url).get("password") or secret
    password = hashlib.scrypt(seed.encode(), salt=role.encode(), n=2**14, r=8, p=1).hex()
    # The owner's name and password are taken out, since the services are given this URL.
    options = conninfo_to_dict(url) | {"user": role, "password": password, "dbname": database}
    limited = "postgresql://?" + urlencode(options, quote_via=quote)
    with suppress(psycopg.Error, Unreachable):
        with psycopg.connect(connecting.conninfo(url), autocommit=True) as owner:
            exists = owner.execute("SELECT FROM pg_roles WHERE rolname = %s", [role]).rowcount
            verb = sql.SQL("ALTER" if exists else "CREATE")
            hashed = owner.pgconn.encrypt_password(password.encode(), role.encode()).decode()
            named = sql.SQL("{} ROLE {} LOGIN PASSWORD {}").format(
                verb, sql.Identifier(role), hashed
            )
            owner.execute(named)
        if not _query(limited, _PRIVILEGED_ROLE):
            return limited
    return url
