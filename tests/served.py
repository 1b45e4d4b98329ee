"""Running the real `pitbook` command."""

import fcntl
import hashlib
import hmac
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
from base64 import b64encode
from contextlib import ExitStack, suppress
from functools import cache, cached_property, partial
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import quote

import httpx
import psutil
import psycopg
import pytest

from casino.database.cluster import RUNTIME
from casino.home import Home
from tests.forms import imported, option, send, soup, submit
from tests.pit import Caller, Dealing, eventually
from tests.subprocesses.forked import ForkServer

ROOT = Path(__file__).parent.parent
PITBOOK = [str(Path(sys.executable).with_name("pitbook"))]
_OURS = {"PITBOOK_HOME", "DATABASE_URL", "CELERY_BROKER_URL", "DJANGO_SETTINGS_MODULE"}
_OURS |= {"DJANGO_ALLOW_ASYNC_UNSAFE"}
_LATE = ("PITBOOK_", "DATABASE_URL", "CELERY_", "PG")  # read late enough for a fork to set them
SHARED = []  # the folder that all the processes of a test run share
_HAS_WORK_LEFT = """SELECT EXISTS (SELECT FROM audit_shoe WHERE is_due)
    OR EXISTS (SELECT FROM audit_finding WHERE exhibit IS NULL)
    OR NOT EXISTS (SELECT FROM audit_job WHERE name = 'protection' AND succeeded > %s)
    OR NOT EXISTS (SELECT FROM audit_job WHERE name = 'backup')"""


def environment(home, /, **more):
    inherited = {name: value for name, value in os.environ.items() if name not in _OURS}
    return inherited | {
        "PITBOOK_HOME": str(home),
        "PYTHONUTF8": "1",
        "PYTHONPATH": str(ROOT / "tests/subprocesses"),
        "KEPT_EDGES": str(SHARED[0]) if SHARED else "",
        "PITBOOK_JOB_SECONDS": "5",  # at 2, the jobs of an idle server take a tenth of a core
        "PITBOOK_WEB_WORKERS": "1",
        **more,
    }


@cache
def _fork_server():
    return ForkServer(environment("set-in-each-fork"))


def _may_fork(arguments, env):
    """Return whether a command may be a fork, and not a process that imports all for itself.

    The first of each kind in a run is a new process, so a command that lacks an import still
    fails. So is any that Python itself must start in another way. PITBOOK_NO_FORKS=1 forks none.
    """
    own = dict(env.items() - environment("").items())
    if not SHARED or "PITBOOK_NO_FORKS" in env or not all(each.startswith(_LATE) for each in own):
        return False
    has_house = "DATABASE_URL" in env or Path(env["PITBOOK_HOME"], "postgres").exists()
    seen = SHARED[0] / f"started-{quote(' '.join(arguments[:1]), safe='')}-{has_house}"
    was_seen = seen.exists()
    seen.touch()
    return was_seen


def pitbook(home, *arguments, input=None, **more):
    arguments, env = [*map(str, arguments)], environment(home, **more)
    if not _may_fork(arguments, env):
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
        return subprocess.run([*PITBOOK, *arguments], env=env, input=input, **options)
    with ExitStack() as stack:
        streams = [stack.enter_context(TemporaryFile("w+", encoding="utf-8")) for _ in range(3)]
        streams[0].write(input or "")
        streams[0].seek(0)
        process = _fork_server().start(arguments, env, *streams)
        stack.callback(process.kill)
        code = process.wait(120)
        for each in streams:
            each.seek(0)
        return subprocess.CompletedProcess(arguments, code, streams[1].read(), streams[2].read())


_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_PORTS = iter(range(10_000 + _WORKER % 20 * 1000 + os.getpid() % 500, 32_000))


def needs(*programs):
    """Skip a test on a machine that lacks these. CI has them all, and allows no skip."""
    for program in programs:
        if not shutil.which(program):
            stop = pytest.fail if os.environ.get("PITBOOK_NO_SKIPS") else pytest.skip
            stop(f"{program} is not installed.")


def free_port():
    """Return a port below those that the system hands out, so that no connection takes it first."""
    for port in _PORTS:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError("No port is free.")


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def quicken_sign_in(superuser, role, password):
    """Store a password that is hashed once, since 4,096 times are half of what connecting costs."""
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt := os.urandom(16), 1)
    client, server = (hmac.digest(salted, key, "sha256") for key in (b"Client Key", b"Server Key"))
    parts = (b64encode(each).decode() for each in (salt, hashlib.sha256(client).digest(), server))
    superuser.execute("ALTER ROLE {} PASSWORD 'SCRAM-SHA-256$1:{}${}:{}'".format(role, *parts))


def copy_of(name, fill, target):
    """Copy a folder to `target`. `fill` makes it only once for a whole run, since that is slow."""
    folder = SHARED[0] / name
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.with_suffix(".ready").exists():
            shutil.rmtree(folder, ignore_errors=True)
            fill(folder)
            for port in folder.rglob("postgres.port"):  # or the copies would race for it
                port.unlink()
            folder.with_suffix(".ready").touch()
    subprocess.run(["cp", "-a", f"{folder}/.", target], check=True)


def seed(home, tables, **more):
    """Set up a demo, and let its real worker do all the work that its past brings."""
    served = Served(home, "--demo", f"--demo-tables={tables}", PITBOOK_JOB_SECONDS="2", **more)
    served.is_copied = False
    with served:
        served.wait_for_its_history()
        with psycopg.connect(served.keys["database_url"], autocommit=True) as database:
            if "DATABASE_URL" not in more:
                quicken_sign_in(database, RUNTIME, Home(home).secret(f"{RUNTIME}.password"))

            def is_done_since(moment):
                assert "Traceback" not in (log := served.log.read_text()), log
                return not database.execute(_HAS_WORK_LEFT, moment).fetchone()[0]

            for _ in range(2):  # the first survey may have begun before the past was indexed
                eventually(partial(is_done_since, database.execute("SELECT now()").fetchone()), 180)


class Served:
    """A real `pitbook serve`, for as long as a `with` block lasts.

    With `--demo-tables`, a new home is a copy of one that is seeded already. Up to two tables, it
    has two with a short past. Beyond that it has all five, with their findings and their dispute.
    A test that looks at the services' command lines or environments sets PITBOOK_NO_FORKS.
    """

    def __init__(self, home, *arguments, **more):
        self.home, self.port = home, free_port()
        scheme = "https" if any("--tls" in each for each in arguments) else "http"
        self.url = f"{scheme}://127.0.0.1:{self.port}"
        self.command = [*PITBOOK, "serve", f"--port={self.port}", *arguments]
        self.environment = environment(home, **more)
        self.log = home.with_name(f"{home.name}-{self.port}.log")
        self.options = {}
        self.is_copied = "DATABASE_URL" not in more and "PITBOOK_SYSTEM_POSTGRES" not in more
        self._connections, self._desks, self._numbers = [], {}, itertools.count(1)
        self.http = self.client()

    def client(self):
        self._connections.append(connections := httpx.HTTPTransport(verify=False))
        return httpx.Client(base_url=self.url, transport=connections, trust_env=False, timeout=30)

    def __enter__(self):
        asked = [each.partition("=")[2] for each in self.command[1:] if "--demo-tables" in each]
        if asked and self.is_copied and not self.home.exists():
            tables = 2 if int(asked[0]) <= 2 else 5
            copy_of(f"seeded-{tables}", lambda home: seed(home, tables), self.home)
        with self.log.open("w") as log, Path(os.devnull).open() as nothing:
            arguments, env = self.command[1:], self.environment
            if not self.options and _may_fork(arguments, env):
                self.process = _fork_server().start(arguments, env, nothing, log, log)
            else:
                self.process = subprocess.Popen(
                    self.command, env=env, stdout=log, stderr=log, **self.options
                )
        try:
            eventually(self._is_ready, timeout=180)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        for connections in self._connections:  # or the server would wait for them
            connections.close()
        self.process.terminate()
        self.process.wait(60)

    def _is_ready(self):
        assert self.process.poll() is None, self.log.read_text()
        return "Ctrl-C stops" in self.log.read_text()

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    @property
    def keys(self):
        return json.loads((self.home / "demo.json").read_text())

    def member(self, username):
        return next(staff for staff in self.keys["staff"] if staff["username"] == username)

    def caller(self, username):
        return Caller(self.http, self.member(username)["token"])

    def wait_for_its_history(self):
        """Until the worker has reconciled the demo's past, it is slow to take up anything else."""
        manager = self.caller("manager")

        def is_done():
            shifts = manager.get("shifts/?status=closed").json()["results"]
            return shifts and all(each["win"] for each in shifts)

        eventually(is_done, timeout=180)

    @cached_property
    def _lock_holder(self):
        self._connections.append(psycopg.connect(self.keys["database_url"], autocommit=True))
        return self._connections[-1]

    def pause(self, *jobs):
        """Take the locks of these jobs, so that the worker skips them."""
        for job in jobs:
            self._lock_holder.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [job])

    def resume(self, *jobs):
        for job in jobs:
            self._lock_holder.execute("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", [job])

    def table(self, index):
        keys = self.keys["tables"][index]
        return Dealing(self.http, keys["token"], keys["table"], self.caller("supervisor"))

    def unused_table(self, rules):
        """Add a table that is ready to deal, with 20,000 in its tray as the demo's own have."""
        count = {"chips": {"100": 200}, "witness": self._credentials("dealer")}
        return self.add_table(f"T{next(self._numbers)}", rules, count)

    def _credentials(self, username):
        return {name: self.member(username)[name] for name in ("number", "pin")}

    def office(self, username):
        """A browser, with no scripts, that is signed in to the back office."""
        browser, password = self.client(), self.member(username)["password"]
        browser.headers["Origin"] = self.url  # over TLS no form is taken without it
        submit(browser, "/admin/login/?next=/admin/", username=username, password=password)
        return browser

    def desk(self, username):
        """As `office`, but each call gives the same browser."""
        if username not in self._desks:
            self._desks[username] = self.office(username)
        return self._desks[username]

    def equip(self, table, **settings):
        """An admin sets the equipment, and a manager the rest."""
        page = f"/admin/tables/table/{table.code}/change/"
        for browser in map(self.desk, ("admin", "manager")):
            opened = browser.get(page)
            offered = {field["name"] for field in soup(opened).select("#content [name]")}
            if own := {name: settings.pop(name) for name in offered & settings.keys()}:
                assert send(browser, page, opened, **own).status_code == 302
            if not settings:
                return
        raise AssertionError(f"No form has {settings}.")

    def add_table(self, code, rules, count=None, **settings):
        """With an open shift, a dealer and a fresh shoe."""
        admin, page = self.desk("admin"), "/admin/tables/table/add/"
        opened = admin.get(page)
        game = {"rules": option(opened, "rules", f"{rules} v1"), "min_bet": "5", "max_bet": "5000"}
        send(admin, page, opened, code=code, **game, **settings)
        new = {"table": code, "kind": "tablet", "name": "Tablet"}
        token = soup(submit(admin, "/admin/tables/device/add/", **new)).select_one("#token").text
        table = Dealing(self.http, token, code, self.caller("supervisor"))
        table.open_shift(**count or {})
        table.accept("dealer/sign-in", self._credentials("dealer"))
        table.accept("shoes")
        return table

    def add_reader(self, table):
        new = {"table": table.code, "kind": "reader", "name": "Shoe"}
        page = submit(self.desk("admin"), "/admin/tables/device/add/", **new)
        return Dealing(self.http, soup(page).select_one("#token").text, table.code, None)

    def load_code_map(self, name, text):
        browser = self.desk("admin")
        imported(browser, "codes", text, f"{name}.csv")
        return option(browser.get("/admin/tables/table/add/"), "code_map", name)
