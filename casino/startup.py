"""Getting a command from a home to a working Django: the database, the secret, the settings."""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial

import django
import psycopg
from click import ClickException
from django.db import connection, connections
from psycopg.conninfo import conninfo_to_dict

from casino.database import connecting, programs, safety
from casino.database.cluster import OWNER, RUNTIME, Cluster
from casino.environment import Environment
from casino.home import Home
from casino.processes.logs import log_status

_OWNER_URL = "PITBOOK_OWNER_DATABASE_URL"


@dataclass(frozen=True)
class Database:
    runtime_url: str
    owner_url: str
    cluster: Cluster | None = None  # None for an external one
    ours: bool = True  # False if another command is running the cluster

    def prepare(self, *, dump_first: bool = True) -> None:
        from casino.database import schema

        runtime, owner = (
            conninfo_to_dict(u).get("user") for u in (self.runtime_url, self.owner_url)
        )
        safety.require_durable_commits(self.owner_url)
        if self.is_behind():
            self.require_owner()
        role = str(runtime) if runtime != owner else None
        schema.prepare(role, _dump_before_migrating if dump_first else None)

    def require_safety(self) -> None:
        """Refuse to run the services where an entry could be lost, or the trail be rewritten."""
        safety.require_durable_commits(self.runtime_url)
        safety.require_limited_role(self.runtime_url)
        safety.require_one_primary(self.runtime_url)

    def catch_up(self) -> None:
        """Migrate a house that an earlier release left, if nothing else is using it."""
        if not self.is_behind():
            return
        if self.cluster is None or not self.ours:
            raise ClickException("The database is behind this release. Run `pitbook migrate`.")
        as_owner = self.environment() | {_OWNER_URL: self.owner_url}
        migrate = [sys.executable, "-m", "casino", "migrate"]
        if subprocess.run(migrate, env=as_owner, stdout=subprocess.DEVNULL, check=False).returncode:
            raise ClickException("The database could not be brought up to this release.")

    def is_behind(self) -> bool:
        from casino.database import schema

        return bool(schema.target())

    def require_owner(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute("SELECT has_schema_privilege('public', 'CREATE')")
            if not cursor.fetchone()[0]:
                raise ClickException(f"This needs the database's owner. Set {_OWNER_URL}.")

    def environment(self) -> dict[str, str]:
        """Return the services' environment, which never holds the owner's credentials."""
        inherited = {name: value for name, value in os.environ.items() if name != _OWNER_URL}
        return inherited | {"DATABASE_URL": self.runtime_url}


def _dump_before_migrating(target: str) -> None:
    from casino.backups import dumps, rotation

    if dumps.holds_a_house():
        log_status("Making a dump of the database before it is migrated.")
        log_status(f"The dump is {rotation.make_before_migration(target)}.")


def no_house(home: Home) -> ClickException:
    return ClickException(
        f"There is no house in {home.path}. Run `pitbook init`, or try `pitbook serve --demo`."
    )


@contextmanager
def opened(
    home: Home, *, create: bool = False, as_owner: bool = False, for_services: bool = False
) -> Iterator[Database]:
    """Run the block with the house's database up and Django set up on it."""
    given = Environment()
    with ExitStack() as stack:
        if url := given.database_url:
            database = Database(url, given.owner_database_url or url)
            name = _check_server(database.owner_url if as_owner else url)
            if conninfo_to_dict(url).get("dbname", name) != name:
                raise ClickException(f"DATABASE_URL and {_OWNER_URL} name different databases.")
            home.create()
            if (as_owner or for_services) and not given.owner_database_url:
                secret = given.secret_key or home.secret("secret-key")
                database = Database(safety.with_a_limited_role(url, secret), url)
        else:
            cluster = Cluster(home)
            if not (create or cluster.exists):
                raise no_house(home)
            home.create()
            ours = stack.enter_context(cluster.running())
            database = Database(cluster.url(RUNTIME), cluster.url(OWNER), cluster, ours)
        if not given.secret_key:
            os.environ["PITBOOK_SECRET_KEY"] = home.secret("secret-key")
        os.environ["PITBOOK_HOME"] = str(home.path)
        os.environ["DATABASE_URL"] = database.owner_url if as_owner else database.runtime_url
        os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
        django.setup()
        gc.freeze()  # or Python would walk all that was imported, several times, as it exits
        stack.callback(connections.close_all)
        yield database


@contextmanager
def up_to_date(home: Home) -> Iterator[Database]:
    """Open the house as `opened` does, for a command that needs today's schema."""
    with opened(home) as database:
        database.catch_up()
        yield database


def _check_server(url: str) -> str:
    """Refuse a server that is too old or behind the wrong pooler. Return the database's name."""
    try:
        connect = partial(psycopg.connect, connecting.conninfo(url), autocommit=True)
        with connect() as one, connect() as other:
            backends = {each.execute("SELECT pg_backend_pid()").fetchone() for each in (one, other)}
            name, version = one.info.dbname, one.info.server_version // 10_000
    except psycopg.Error as error:
        raise ClickException(f"Cannot reach the database: {error}") from None
    if len(backends) == 1:
        raise ClickException(
            "A pooler gives one of the database's sessions to several clients, and Pitbook needs "
            "its own. In PgBouncer, set pool_mode = session."
        )
    if version < programs.OLDEST:
        raise ClickException(
            f"This is PostgreSQL {version}. Pitbook needs {programs.OLDEST} or later."
        )
    return name
