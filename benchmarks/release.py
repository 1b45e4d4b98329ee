"""Entries a second beside the last release's own code, which is taken from git."""

import asyncio
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distributions
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import client, entries, house
from casino.home import Home

COMMIT, _LOCK = "84dbc4b", "requirements.lock"
TURNS, EACH = 12, 150  # entries at each table in a turn


@contextmanager
def code() -> Iterator[Path]:
    """Yield a folder with the last release's code, and any of its libraries that we now lack."""
    with TemporaryDirectory() as folder:
        files = subprocess.check_output(["git", "archive", COMMIT])
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        locked = re.findall(r"^(([\w.-]+)==.+) \\$", Path(folder, _LOCK).read_text(), re.M)
        if lacking := [pin for pin, name in locked if not any(distributions(name=name))]:
            install = "install", "--quiet", "--no-deps", f"--target={folder}", *lacking
            subprocess.run([sys.executable, "-m", "pip", *install], check=True)
        yield Path(folder)


@contextmanager
def demo(tables: int) -> Iterator[house.Demo]:
    with (
        code() as last,
        TemporaryDirectory() as home,
        house.served(Home(Path(home)), tables, code=str(last)) as running,
    ):
        yield running


def run() -> Iterator[str]:
    with demo(entries.TABLES) as old, house.demo(entries.TABLES) as new:
        time.sleep(10)  # for the first jobs of both
        before, now = asyncio.run(_rates([old, new]))
    ratios = sorted(ours / theirs for ours, theirs in zip(now, before, strict=True))
    yield f"{statistics.median(now):,.0f} a second, and {COMMIT} {statistics.median(before):,.0f}"
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f} in {TURNS} turns"
    yield f"{statistics.median(ratios):.2f} times its rate, {spread} (target 1)"


async def _rates(demos: list[house.Demo]) -> list[list[float]]:
    """They take short turns, so that both meet the same machine. The first only warms them up."""
    work = [[entries.requests(t, (TURNS + 1) * EACH) for t in d.keys["tables"]] for d in demos]
    rates: list[list[float]] = [[] for _ in demos]
    for first in range(0, (TURNS + 1) * EACH, EACH):
        for demo, own, tables in zip(demos, rates, work, strict=True):
            # Which process gets a connection is chance, so each turn has new ones.
            links = [await client.Connection.to(demo.port) for _ in tables]
            began = time.perf_counter()
            turn = (requests[first : first + EACH] for requests in tables)
            await asyncio.gather(*map(entries.send, links, turn))
            own.append(len(tables) * EACH / (time.perf_counter() - began))
            for link in links:
                link.writer.close()
    return [own[1:] for own in rates]
