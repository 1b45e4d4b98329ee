"""A running house: its cards and its fills, beside the back office's heaviest reads in turn.

The `imports` benchmark times them beside each kind of import.
"""

import os
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory

import httpx

from benchmarks import house, meanwhile
from benchmarks.wide.costs import Cost
from casino.database.cluster import RUNTIME, Cluster
from casino.demo import keys
from casino.home import Home

SECONDS = 4  # beside each, or until it has been done once
COMMANDS = "serve", "run", "simulate", "reader"


def measure(home: Home, heaviest: dict[str, Cost]) -> Iterator[str]:
    own = keys.read(home)
    assert own
    # The demo's welcome knows only its own tables.
    own["other_tables"] = [each for each in own["other_tables"] if each["table"][0] != "W"]
    keys.write(home, own)
    began = time.perf_counter()
    with house.served(home, 6) as demo:
        yield f"pitbook serve is ready in {time.perf_counter() - began:.1f} s"
        yield from _commands(demo)
        loads: dict[str, Callable[[], object]] = {"nothing": partial(time.sleep, 0.1)}
        loads |= {name: _reading(demo, cost) for name, cost in heaviest.items()}
        tables = meanwhile.Tables(demo)
        for name, load in loads.items():
            yield f"beside {name}: {tables.beside(partial(_again_and_again, load))[1]}"


def _again_and_again(load: Callable[[], object]) -> None:
    until = time.monotonic() + SECONDS
    while time.monotonic() < until:
        load()


def _commands(demo: house.Demo) -> Iterator[str]:
    began = time.perf_counter()
    demo.command("simulate", "--quiet", "--table=BJ2", "--rounds=10", "--pace=0")
    yield f"pitbook simulate deals 10 rounds in {time.perf_counter() - began:.1f} s"

    token = next(each["reader"] for each in demo.keys["other_tables"] if "reader" in each)
    with TemporaryDirectory() as spool:
        reader = ["reader", f"--url={demo.keys['url']}", "--table=RD1", f"--token={token}"]
        began = time.perf_counter()
        command = [*house.PITBOOK, *reader, f"--spool={spool}"]
        subprocess.run(command, input=b"8h\n", capture_output=True, check=True)
        yield f"pitbook reader starts and sends a card in {time.perf_counter() - began:.1f} s"

    port, began = house.free_port(), time.perf_counter()
    given = {"PITBOOK_HOME": str(demo.home.path), "DATABASE_URL": Cluster(demo.home).url(RUNTIME)}
    command = [*house.PITBOOK, "run", "web", f"--port={port}"]
    with subprocess.Popen(command, env=os.environ | given, stderr=subprocess.DEVNULL) as web:
        try:
            while not _is_ready(port):
                if web.poll() is not None or time.perf_counter() > began + 60:
                    raise SystemExit("pitbook run web did not start.")
                time.sleep(0.1)
            yield f"pitbook run web is ready in {time.perf_counter() - began:.1f} s"
        finally:
            web.terminate()


def _is_ready(port: int) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False).is_success
    return False


def _reading(demo: house.Demo, cost: Cost) -> Callable[[], object]:
    """Return a function that makes a call, and waits for any background job that it starts."""
    reader = (demo.api if cost.path.startswith("/api/") else demo.browser)(cost.role)

    def read() -> None:
        answer = reader.get(demo.keys["url"] + cost.path, follow_redirects=True).raise_for_status()
        while answer.headers.get("Refresh") == "1":
            time.sleep(0.5)
            answer = reader.get(answer.url)

    return read
