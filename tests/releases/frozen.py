"""The houses that releases have frozen, and what each release said of its own."""

import json
import subprocess
from datetime import datetime

import psycopg

from casino.database import programs
from casino.database.cluster import OWNER
from tests.served import ROOT


class Frozen:
    def __init__(self, folder):
        self.folder, self.backup = folder, folder / "backup"
        self.database = folder.name.replace("-", "_").replace(".", "_")

    def __repr__(self):
        return self.folder.name

    def expected(self, name):
        return json.loads((self.folder / f"expected/{name}.json").read_bytes())

    @property
    def frozen_at(self):
        closes = (report["closed"] for report in self.expected("shift-reports").values())
        return max(map(datetime.fromisoformat, closes))

    def load(self, cluster, name):
        """Into a new database, just as the release left it."""
        with psycopg.connect(cluster.url(OWNER, "postgres"), autocommit=True) as owner:
            owner.execute(f"CREATE DATABASE {name} TEMPLATE template0")
            program = programs.find(owner.info.server_version // 10_000) / "pg_restore"
        options = ["--no-owner", "--no-acl", f"--dbname={cluster.url(OWNER, name)}"]
        subprocess.run([program, *options, self.backup / "database.dump"], check=True)


RELEASES = [Frozen(folder) for folder in sorted(ROOT.glob("tests/data/release-*"))]
