"""The work that reads a whole history, beside its floor and beside the last release's own code.

The last release makes the house, and each release then works on a copy of it. Processor time
includes PostgreSQL's. A command's time includes its start. No peak is given as less than this
process's own memory.
"""

import hashlib
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import psycopg

from benchmarks import house, release
from casino.database.cluster import OWNER, Cluster
from casino.home import Home

ROUNDS = int(os.environ.get("PITBOOK_BENCH_ROUNDS", "25200"))  # in whole shifts of 600
KEPT = os.environ.get("PITBOOK_BENCH_KEEP")  # a folder in which the house is kept for another run

_HERE = Path(__file__).parent
_JOBS = [sys.executable, "-P", str(_HERE / "bulk_jobs.py")]
_HISTORIES = [*_JOBS, "histories", str(ROUNDS)]


class Row(NamedTuple):
    command: list[str]  # which is run in the home
    floor: str
    target: float  # as a share of the last release's time


class Cost(NamedTuple):
    wall: float
    processor: float
    megabytes: int = 0  # of the largest process, at its peak

    def __str__(self) -> str:
        return f"{self.wall:.2f} s, {self.processor:.2f} s of CPU, {self.megabytes} MB"


ROWS = {
    "rebuild": Row([*house.PITBOOK, "rebuild"], "hashing", 15 / 50),
    "verify": Row([*house.PITBOOK, "verify"], "hashing", 12 / 22),
    "rounds": Row([*_JOBS, "file", "rounds"], "COPY of the rounds", 0.5 / 11.5),
    "wagers": Row([*_JOBS, "file", "wagers"], "COPY of the rounds", 2 / 15.8),
    "feed": Row([*_JOBS, "feed"], "COPY of the events", 5 / 18),
    "bundle": Row([*_JOBS, "bundle"], "hashing", 6 / 16),
    "check": Row(
        [*house.PITBOOK, "verify", "days.zip", "--key=seals/keys.txt"], "hashing", 10 / 31
    ),
    "replay": Row([*house.PITBOOK, "replay", "--quiet", "../rounds.jsonl"], "parsing", 4 / 10),
    "survey": Row([*house.PITBOOK, "survey", "--json", "../rounds.jsonl"], "parsing", 8 / 24),
}
LOADS = {
    "drops": Row([*_JOBS, "load", "drops", "cashier", "/cage/import/"], "INSERT", 1 / 8.7),
    "staff": Row([*_JOBS, "load", "staff", "admin", "/staff/import/"], "INSERT", 1 / 13.8),
}


class Side(NamedTuple):
    """One release's code, and its copy of the house."""

    code: Path
    home: Home

    def cost_of(self, command: list[str]) -> Cost:
        """Run a command. One of the jobs says when it has started up, and is timed from there."""
        own = {"PITBOOK_HOME": str(self.home.path), "PYTHONPATH": str(self.code)}
        own |= {"PITBOOK_THROTTLE": "0", "PYTHONDONTWRITEBYTECODE": ""}
        environment, stop = os.environ | own, _stopwatch()
        environment.pop("DATABASE_URL", None)
        child = subprocess.Popen(
            command, cwd=self.home.path, env=environment, stdout=subprocess.PIPE
        )
        for line in child.stdout or ():
            stop = _stopwatch() if line == b"started\n" else stop
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            raise SystemExit(f"{' '.join(command)} failed with the code in {self.code}.")
        return stop()._replace(megabytes=usage.ru_maxrss // 1024)


def run() -> Iterator[str]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        untimed = stack.enter_context(ThreadPoolExecutor(2))
        histories = untimed.submit(Side(_HERE.parent, Home(folder)).cost_of, _HISTORIES)
        old = stack.enter_context(release.code())
        made = Home(Path(KEPT or folder, f"house-{ROUNDS}"))
        _make(Side(old, made))
        sides = [Side(old, Home(folder / "old")), Side(_HERE.parent, Home(folder / "new"))]

        def on_both(*command: str) -> None:
            list(untimed.map(lambda side: side.cost_of([*command]), sides))

        for side in sides:
            subprocess.run(["cp", "-a", made.path, side.home.path], check=True)
            packages = (side.code / name for name in ("audit", "casino", "tables"))
            subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], check=True)
            stack.enter_context(Cluster(side.home).running())
        on_both(*house.PITBOOK, "migrate")
        histories.result()
        database = stack.enter_context(psycopg.connect(Cluster(sides[1].home).url(OWNER)))
        database.autocommit = True
        [(rounds, events)] = database.execute(
            "SELECT count(*) FILTER (WHERE kind = 'round'), count(*) FROM tables_event"
        )
        yield f"{rounds:,} rounds in {events:,} events, and {ROUNDS:,} hand histories"
        floors = _floors(database, folder / "rounds.jsonl")
        yield from _compared(ROWS, sides, floors)
        on_both(*_JOBS, "disk")
        before, now = (float((side.home.path / "bytes").read_text()) for side in sides)
        yield (
            f"a round on disk takes {now / before:.3f} of {release.COMMIT}'s room "
            f"(target {5 / 7.5:.3f}): {now:,.0f} bytes, against {before:,.0f}."
        )
        on_both(*_JOBS, "sheets")
        yield from _compared(LOADS, sides, floors)


def _compared(rows: dict[str, Row], sides: list[Side], floors: dict[str, float]) -> Iterator[str]:
    for name, (command, floor, target) in rows.items():
        before, now = (side.cost_of(command) for side in sides)
        yield (
            f"{name} takes {now.wall / before.wall:.3f} of {release.COMMIT}'s time (target "
            f"{target:.3f}) and {now.processor / before.processor:.3f} of its CPU: {now}, "
            f"against {before}. Its floor, {floor}, takes {floors[floor]:.2f} s."
        )


def _make(side: Side) -> None:
    if not (done := side.home.path / "filled").exists():
        with house.served(side.home, 35, code=str(side.code)):
            pass
        side.cost_of([*_JOBS, "fill", str(ROUNDS)])
        done.touch()


def _floors(database: psycopg.Connection[tuple[bytes]], histories: Path) -> dict[str, float]:
    def copied(rows: str) -> Iterator[object]:
        with database.cursor().copy(f"COPY {rows} TO STDOUT") as copy:
            yield from copy

    def inserted() -> Iterator[object]:
        yield database.execute("CREATE TEMPORARY TABLE plain (line text PRIMARY KEY)")
        yield database.execute("INSERT INTO plain SELECT generate_series(1, 2000)")

    bodies = partial(database.cursor().stream, "SELECT body FROM trail", binary=True)
    with histories.open() as lines:
        work: dict[str, Iterable[object]] = {
            "COPY of the rounds": copied("audit_round"),
            "COPY of the events": copied("tables_event"),
            "hashing": (hashlib.sha256(body).digest() for (body,) in bodies()),
            "parsing": map(json.loads, lines),
            "INSERT": inserted(),
        }
        return {name: _seconds(steps) for name, steps in work.items()}


def _seconds(steps: Iterable[object]) -> float:
    began = time.perf_counter()
    for _ in steps:
        pass
    return time.perf_counter() - began


def _stopwatch() -> Callable[[], Cost]:
    wall, processor = time.perf_counter(), _processor_time()
    return lambda: Cost(time.perf_counter() - wall, _processor_time() - processor)


def _processor_time() -> float:
    """Return the seconds that all of this process's descendants have used, alive or not."""
    seconds = sum(psutil.Process().cpu_times()[2:4])
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds
