"""Turning the database's URL into connection options. Whatever libpq allows works here too."""

import os
from itertools import cycle
from typing import Any

from click import ClickException
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict, make_conninfo

# A database that has vanished from the network is given up on within seconds.
_TIMEOUT = {
    "connect_timeout": 3,
    "tcp_user_timeout": 3000,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
}


def parts(url: str) -> dict[str, Any]:
    given = conninfo_to_dict(url)
    has_standby = "," in str(given.get("host") or os.environ.get("PGHOST"))
    # Of several hosts, libpq would otherwise take the first that answers, even a standby.
    return _TIMEOUT | ({"target_session_attrs": "read-write"} if has_standby else {}) | given


def conninfo(url: str) -> str:
    return make_conninfo(**parts(url))


def each_host(url: str) -> list[str]:
    """Return a connection string for each of the servers that the URL names."""
    options = parts(url)
    hosts, ports = (
        str(options.get(name) or os.environ.get(f"PG{name.upper()}", "")).split(",")
        for name in ("host", "port")
    )
    return [make_conninfo(**options | {"host": h, "port": p}) for h, p in zip(hosts, cycle(ports))]


def django_conninfo() -> str:
    """Return where Django is connected, for a program that is to work on the same database."""
    from django.db import connection

    own = connection.settings_dict
    named = {name: own[name.upper()] or None for name in ("user", "password", "host", "port")}
    return make_conninfo(dbname=own["NAME"], **own["OPTIONS"] | named | {"prepare_threshold": None})


def for_program(url: str) -> tuple[str, dict[str, str]]:
    """Return the flag and the environment for a PostgreSQL program. The flag has no password."""
    options = parts(url)
    secret = {"PGPASSWORD": str(options.pop("password"))} if "password" in options else {}
    return f"--dbname={make_conninfo(**options)}", os.environ | secret


def for_django(url: str) -> dict[str, Any]:
    options = parts(url)
    named = {name.upper(): options.pop(name, "") for name in ("user", "password", "host", "port")}
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": options.pop("dbname", None) or os.environ.get("PGDATABASE") or named["USER"],
        **named,
        "CONN_MAX_AGE": None,
        "OPTIONS": options | {"prepare_threshold": 5},  # Django's default forbids preparing
    }


def for_standby(url: str) -> dict[str, Any]:
    """Return Django's settings for the standby. They refuse a server that has been promoted."""
    try:
        return for_django(make_conninfo(url, target_session_attrs="standby"))
    except ProgrammingError:  # whose message may quote the password
        raise ClickException(
            "PITBOOK_STANDBY_DATABASE_URL is not a URL that libpq takes."
        ) from None
