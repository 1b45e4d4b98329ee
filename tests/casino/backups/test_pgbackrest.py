"""The manual's recipe for an archive of the house's own PostgreSQL."""

import os
import re
import shlex
import subprocess
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest

from casino.database import programs
from casino.database.cluster import chown_for_postgres
from tests.pit import eventually
from tests.served import ROOT, Served, free_port, needs, pitbook

pytestmark = pytest.mark.slow


class Server:
    """As Debian sets one up, in a folder that its user can reach."""

    def __init__(self, folder):
        self.folder, self.data, self.port = folder, folder / "data", free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        page = (ROOT / "docs/backups.md").read_text()
        manual = page.partition("Use pgBackRest")[2].partition("\n## ")[0]
        own, archiving, self.backing_up, self.restoring = re.findall(
            r"```\w+\n(.*?)```", manual, re.S
        )
        own = own.replace(
            "/var/lib/pgbackrest", f"{folder}/repo\nlock-path={folder}\nlog-level-file=off"
        )
        own = own.replace("/var/lib/postgresql/15/main", f"{self.data}\npg1-user=postgres")
        (folder / "conf").write_text(f"{own}pg1-port={self.port}\npg1-socket-path={folder}\n")
        chown_for_postgres(folder)
        self.run(f"initdb -U postgres --auth=trust -E UTF8 {self.data}")
        with (self.data / "postgresql.conf").open("a") as file:
            file.write(f"{archiving}port = {self.port}\nunix_socket_directories = '{folder}'\n")

    def run(self, lines):
        path = f"{programs.find(15)}:{os.defpath}"
        options = {"env": {"PATH": path, "PGBACKREST_CONFIG": f"{self.folder}/conf"}, "cwd": "/"}
        if os.geteuid() == 0:
            options |= {"user": self.folder.stat().st_uid, "group": self.folder.stat().st_gid}
        for line in lines.splitlines():
            subprocess.run(shlex.split(line), check=True, **options)

    @contextmanager
    def running(self):
        self.run(f"pg_ctl start -D {self.data} -l {self.folder}/log")
        try:
            with psycopg.connect(self.url, autocommit=True) as link:
                eventually(
                    lambda: link.execute("SELECT pg_is_in_recovery()").fetchone() == (False,)
                )
            yield
        finally:
            self.run(f"pg_ctl stop -D {self.data}")


def test_a_house_goes_back_to_a_moment_and_verifies(tmp_path):
    needs("pgbackrest")
    with TemporaryDirectory() as name:
        server, home = Server(Path(name)), tmp_path / "home"
        services = server.url.replace("postgres@", "pitbook@")
        url = {"DATABASE_URL": services, "PITBOOK_OWNER_DATABASE_URL": server.url}
        with server.running():
            server.run(f"createuser -h {name} -p {server.port} -U postgres pitbook")
        with server.running(), Served(home, "--demo", "--demo-tables=1", **url) as served:
            server.run(server.backing_up)
            time.sleep(1)  # pgBackRest takes only a backup that ended in an earlier second
            served.table(0).deal("Ah 6d")
            moment = str(datetime.now(UTC))
            served.table(0).play("Ks")
            server.run("pgbackrest --stanza=pitbook check")
        server.run(server.restoring.replace("2027-01-31 23:05:00+01", moment))
        with server.running():
            assert (
                pitbook(home, "seals", "new-epoch", "--reason=Back", "--yes", **url).returncode == 0
            )
            checked = pitbook(home, "verify", **url)
            assert (checked.returncode, "took over" in checked.stdout) == (0, True)
            with Served(home, "--demo", **url) as served:
                assert served.table(0).state()["round"]["seats"][0]["hands"][0]["cards"] == ["Ah"]
