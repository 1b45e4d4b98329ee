"""PostgreSQL as an operator runs it: with the manual's roles, and perhaps a standby."""

import os
import re
import shutil
import signal
import subprocess
from contextlib import ExitStack, contextmanager

import psycopg

from casino.database import programs
from casino.database.cluster import OWNER, Cluster, chown_for_postgres
from casino.home import Home
from tests.pit import eventually
from tests.served import ROOT, Served, copy_of, seed


@contextmanager
def running(command, log, **options):
    with (
        log.open("w") as out,
        subprocess.Popen(command, stdout=out, stderr=out, **options) as process,
    ):
        try:
            yield
        finally:
            process.terminate()


def nginx_with(folder, site):
    """The command that serves this site from the folder."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    user = "user root;" * (os.geteuid() == 0)
    whole = f"{user} daemon off; pid {folder}/pid; events {{}}\n"
    whole += f"http {{ access_log off; {temporary}\n{site} }}"
    (folder / "nginx.conf").write_text(whole)
    return ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]


def database_urls(cluster):
    """Runs the manual's own SQL."""
    manual = (ROOT / "docs/production.md").read_text()
    with psycopg.connect(cluster.url(OWNER, "postgres"), autocommit=True) as superuser:
        for statement in re.search(r"```sql\n(.*?)```", manual, re.S)[1].splitlines():
            superuser.execute(statement.replace("pitbook", "floor"))
    return _urls_of(cluster)


def _urls_of(cluster):
    place = cluster.url(OWNER, "floor").partition("@")[2]
    return {
        "DATABASE_URL": f"postgresql://floor:PASSWORD@{place}",
        "PITBOOK_OWNER_DATABASE_URL": f"postgresql://floor_owner:ANOTHER@{place}",
    }


def new_cluster(folder):
    folder.mkdir()
    return Cluster(Home(folder))


def as_superuser(cluster, *statements, database="postgres"):
    """The last one's rows."""
    with psycopg.connect(cluster.url(OWNER, database), autocommit=True) as superuser:
        for statement in statements:
            cursor = superuser.execute(statement)
        return cursor.fetchall() if cursor.description else None


def host_of(cluster):
    return cluster.url(OWNER).partition("@")[2].partition("/")[0]


def copy_for_standby(primary, standby):
    version = int((primary.data / "PG_VERSION").read_text())
    options = f"--pgdata={standby.data}", "--write-recovery-conf", "--checkpoint=fast", "--no-sync"
    programs.run(version, "pg_basebackup", primary.url(OWNER), *options)
    chown_for_postgres(standby.data)
    for password in primary.home.path.glob("*.password"):
        shutil.copy(password, standby.home.path)


def _seed_primary(folder):
    folder.mkdir()
    primary = new_cluster(folder / "one")
    with primary.running():
        seed(folder / "home", 2, **database_urls(primary))


class Pair:
    """A primary and its standby, and a demo house that is served from a URL that names both."""

    def __init__(self, folder, synchronous):
        self.folder, self.synchronous = folder, synchronous
        copy_of("seeded-primary", _seed_primary, folder)
        self.primary, self.standby = Cluster(Home(folder / "one")), new_cluster(folder / "other")

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.primary.running())
            urls = _urls_of(self.primary)
            copy_for_standby(self.primary, self.standby)
            stack.enter_context(self.standby.running())
            if self.synchronous:
                setting = "ALTER SYSTEM SET synchronous_standby_names = '*'"
                as_superuser(self.primary, setting, "SELECT pg_reload_conf()")
            both = f"{host_of(self.standby)},{host_of(self.primary)}"
            self.urls = {
                name: url.replace(host_of(self.primary), both) for name, url in urls.items()
            }
            served = Served(
                self.folder / "home",
                "--demo",
                "--demo-tables=2",
                PITBOOK_WEB_WORKERS="2",
                **self.urls,
            )
            self.served = stack.enter_context(served)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def fall_behind(self):
        """The standby has all until now, and gets nothing more."""
        [(end,)] = as_superuser(self.primary, "SELECT pg_current_wal_flush_lsn()::text")
        has_all = f"SELECT pg_last_wal_replay_lsn() >= '{end}'"
        eventually(lambda: as_superuser(self.standby, has_all) == [(True,)])
        as_superuser(
            self.standby, "ALTER SYSTEM SET primary_conninfo = ''", "SELECT pg_reload_conf()"
        )
        eventually(lambda: not as_superuser(self.primary, "SELECT pid FROM pg_stat_replication"))

    def kill_primary(self):
        self.primary._server.process.send_signal(signal.SIGQUIT)
        self.primary._server.process.wait()

    def promote(self):
        assert as_superuser(self.standby, "SELECT pg_promote()") == [(True,)]

    def events(self, condition):
        sql = f"SELECT convert_from(body, 'UTF8')::json FROM trail WHERE {condition} ORDER BY seq"
        return [body for (body,) in as_superuser(self.standby, sql, database="floor")]
