"""A throw-away demo house to measure."""

import html
import os
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import httpx

from casino import startup
from casino.demo import keys
from casino.demo.keys import DemoKeys
from casino.home import Home

PITBOOK = [sys.executable, "-m", "casino"]
_HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


class Demo(NamedTuple):
    home: Home
    port: int
    keys: DemoKeys
    pid: int
    code: str | None = None  # its folder, if it is not this checkout

    def opened(self) -> AbstractContextManager[object]:
        """Set Django up on it in this process."""
        return startup.opened(self.home)

    def command(self, *arguments: str) -> str:
        environment = os.environ | {"PITBOOK_HOME": str(self.home.path)}
        command = [*PITBOOK, *arguments]
        return subprocess.check_output(command, env=environment, cwd=self.code, text=True)

    def shell(self, code: str) -> str:
        return self.command("shell", "--no-imports", "--command", code)

    def api(self, role: str) -> httpx.Client:
        client = self._client("/api/v1/")
        client.headers["Authorization"] = f"Bearer {keys.member(self.keys, role)['token']}"
        return client

    def browser(self, role: str) -> httpx.Client:
        browser, own = self._client(), keys.member(self.keys, role)
        typed = {"username": own["username"], "password": own["password"]}
        browser.post("/admin/login/", data=hidden_fields(browser.get("/admin/login/")) | typed)
        return browser

    def _client(self, path: str = "") -> httpx.Client:
        url = f"http://127.0.0.1:{self.port}{path}"
        return httpx.Client(base_url=url, trust_env=False, timeout=300)


def hidden_fields(page: httpx.Response) -> dict[str, object]:
    return {name: html.unescape(value) for name, value in _HIDDEN.findall(page.text)}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def demo(tables: int, throttle: bool = False) -> Iterator[Demo]:
    with TemporaryDirectory() as folder, served(Home(Path(folder)), tables, throttle) as running:
        yield running


@contextmanager
def served(
    home: Home, tables: int, throttle: bool = False, code: str | None = None
) -> Iterator[Demo]:
    port = free_port()
    environment = os.environ | {
        "PITBOOK_HOME": str(home.path),
        "PITBOOK_THROTTLE": str(int(throttle)),
    }
    environment.pop("DATABASE_URL", None)
    command = [*PITBOOK, "serve", "--demo", f"--demo-tables={tables}", f"--port={port}"]
    with subprocess.Popen(command, env=environment, cwd=code, stdout=subprocess.PIPE) as server:
        try:
            ready = any(b"Ctrl-C stops" in line for line in server.stdout or ())
            found = keys.read(home)
            if not (ready and found):
                raise SystemExit("The demo did not start.")
            yield Demo(home, port, found, server.pid, code)
        finally:
            server.terminate()
