"""Running the real `pitbook` command."""

import fcntl
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
import pytest

from tests.forms import option, soup, submit
from tests.pit import Caller, Dealing, eventually

ROOT = Path(__file__).parent.parent
PITBOOK = [str(Path(sys.executable).with_name("pitbook"))]
_OURS = {"PITBOOK_HOME", "DATABASE_URL", "CELERY_BROKER_URL", "DJANGO_SETTINGS_MODULE"}
_OURS |= {"DJANGO_ALLOW_ASYNC_UNSAFE"}
SHARED = []  # the folder that all the processes of a test run share


def environment(home, /, **more):
    inherited = {name: value for name, value in os.environ.items() if name not in _OURS}
    return inherited | {
        "PITBOOK_HOME": str(home),
        "PYTHONUTF8": "1",
        "PITBOOK_JOB_SECONDS": "2",
        **more,
    }


def pitbook(home, *arguments, input=None, **more):
    command = [*PITBOOK, *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
    return subprocess.run(command, env=environment(home, **more), input=input, **options)


def needs(*programs):
    """Skip a test on a machine that lacks these. CI has them all, and allows no skip."""
    for program in programs:
        if not shutil.which(program):
            stop = pytest.fail if os.environ.get("PITBOOK_NO_SKIPS") else pytest.skip
            stop(f"{program} is not installed.")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def seeded_home(tables):
    """A demo's home whose past is reconciled. It is made once for a run, since that is slow."""
    home = SHARED[0] / f"seeded-{tables}"
    with home.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not home.with_suffix(".ready").exists():
            shutil.rmtree(home, ignore_errors=True)
            served = Served(home, "--demo", *[f"--demo-tables={tables}"] * bool(tables))
            served.is_copied = False
            with served:
                served.wait_for_its_history()
            home.with_suffix(".ready").touch()
    return home


class Served:
    def __init__(self, home, *arguments, **more):
        self.home, self.port = home, free_port()
        scheme = "https" if any("--tls" in each for each in arguments) else "http"
        self.url = f"{scheme}://127.0.0.1:{self.port}"
        self.command = [*PITBOOK, "serve", f"--port={self.port}", *arguments]
        self.environment = environment(home, **more)
        self.log = home.with_name(f"{home.name}-{self.port}.log")
        self.connections = httpx.HTTPTransport(verify=False)
        self.http = self.client(self.connections)
        self.options = {}
        self.is_copied = "DATABASE_URL" not in more and "PITBOOK_SYSTEM_POSTGRES" not in more
        self._used = set()

    def client(self, transport=None):
        options = {"trust_env": False, "timeout": 30, "verify": False}
        return httpx.Client(base_url=self.url, transport=transport, **options)

    def __enter__(self):
        if self.is_copied and "--demo" in self.command and not self.home.exists():
            subprocess.run(
                ["cp", "-a", seeded_home(self._tables_with_a_past()), self.home], check=True
            )
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log, **self.options
            )
        try:
            eventually(self._is_ready, timeout=180)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.connections.close()  # or the server would wait for them
        self.process.terminate()
        self.process.wait(60)

    def _tables_with_a_past(self):
        asked = [each.partition("=")[2] for each in self.command if "--demo-tables" in each]
        return min(5, int(asked[0])) if asked else None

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

    def table(self, index):
        keys = self.keys["tables"][index]
        return Dealing(self.http, keys["token"], keys["table"], self.caller("supervisor"))

    def unused_table(self, rules):
        """A table that no other test has had. Those with a past are given last."""
        tables = self.keys["tables"]
        index = max(i for i, t in enumerate(tables) if t["rules"] == rules and i not in self._used)
        self._used.add(index)
        return self.table(index)

    def office(self, username):
        """A browser, with no scripts, that is signed in to the back office."""
        browser, password = self.client(), self.member(username)["password"]
        browser.headers["Origin"] = self.url  # over TLS no form is taken without it
        submit(browser, "/admin/login/?next=/admin/", username=username, password=password)
        return browser

    def equip(self, table, **settings):
        """An admin sets the equipment, and a manager the rest."""
        page = f"/admin/tables/table/{table.code}/change/"
        for browser in map(self.office, ("admin", "manager")):
            offered = {field["name"] for field in soup(browser.get(page)).select("#content [name]")}
            if own := {name: settings.pop(name) for name in offered & settings.keys()}:
                assert submit(browser, page, **own).status_code == 302
            if not settings:
                return
        raise AssertionError(f"No form has {settings}.")

    def add_table(self, code, rules, **settings):
        """With an open shift, a dealer and a fresh shoe."""
        admin, page = self.office("admin"), "/admin/tables/table/add/"
        game = {"rules": option(admin.get(page), "rules", f"{rules} v1")}
        submit(admin, page, code=code, min_bet="5", max_bet="5000", **game, **settings)
        new = {"table": code, "kind": "tablet", "name": "Tablet"}
        token = soup(submit(admin, "/admin/tables/device/add/", **new)).select_one("#token").text
        table, dealer = (
            Dealing(self.http, token, code, self.caller("supervisor")),
            self.member("dealer"),
        )
        table.open_shift()
        table.accept("dealer/sign-in", {name: dealer[name] for name in ("number", "pin")})
        table.accept("shoes")
        return table

    def add_reader(self, table):
        new = {"table": table.code, "kind": "reader", "name": "Shoe"}
        page = submit(self.office("admin"), "/admin/tables/device/add/", **new)
        return Dealing(self.http, soup(page).select_one("#token").text, table.code, None)

    def load_code_map(self, name, text):
        browser = self.office("admin")
        submit(browser, "/admin/tables/codemap/add/", name=name, files={"file": ("map.csv", text)})
        return option(browser.get("/admin/tables/table/add/"), "code_map", name)
