"""Every command, route, page and download, in a usual house and in one of ten times its size.

Each is listed by how far it is from its floor. Then cards and fills are timed beside the heaviest.
"""

import os
import subprocess
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.wide import beside, commands, houses
from benchmarks.wide.costs import Cost
from casino import startup
from casino.home import Home

SIZES = 10, 100  # tables
PAGE = 0.2  # seconds, at the usual size
HEAVIEST = 3
KEPT = os.environ.get("PITBOOK_BENCH_HOUSES")  # a folder, so that the houses are built only once


def run() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # PostgreSQL may run as another user
        homes = [Home(Path(folder) / str(size)) for size in SIZES]
        for work in _build, _measure:
            # A new process for each, since Django can be set up for only one house.
            pools = [ProcessPoolExecutor(1, get_context("fork")) for _ in homes]
            each = zip(pools, homes, SIZES, strict=True)
            jobs = [pool.submit(work, home, size) for pool, home, size in each]
            usual, large = (job.result() for job in jobs)
            for pool in pools:
                pool.shutdown()
        yield from _ranking(usual, large)
        reads = [name for name in large if name.startswith("GET") and large[name].is_answered]
        heaviest = sorted(reads, key=lambda name: -large[name].seconds)[:HEAVIEST]
        yield from beside.measure(homes[1], {name: large[name] for name in heaviest})
    if failed := [
        name for name in usual if not (usual[name].is_answered and large[name].is_answered)
    ]:
        raise SystemExit(f"These were not answered: {', '.join(failed)}")


def _build(home: Home, tables: int) -> dict[str, Cost]:
    kept = Path(KEPT, str(tables)) if KEPT else None
    if kept and kept.exists():
        subprocess.run(["cp", "-a", kept, home.path], check=True)
    else:
        houses.build(home, tables)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run(["cp", "-a", home.path, kept], check=True)
    return {}


def _measure(home: Home, tables: int) -> dict[str, Cost]:
    """Run the commands first, since they would find that the copied past has no events."""
    with startup.up_to_date(home):
        from audit.core.jobs import scheduled
        from benchmarks.wide import calling

        costs = commands.measure(home, tables)
        scheduled.run("verify", lambda: None)  # the daily check would find that too
        houses.add_a_year(home)
        return costs | calling.measure(home)


def _ranking(usual: dict[str, Cost], large: dict[str, Cost]) -> Iterator[str]:
    yield f"Milliseconds of CPU, with the database's, at {SIZES[0]} tables and at {SIZES[1]}:"
    yield "  usual   floor queries   large   floor queries growth"
    for name in sorted(usual, key=lambda name: usual[name].floor - usual[name].seconds):
        both = usual[name], large[name]
        figures = (f"{1000 * c.seconds:7.0f} {1000 * c.floor:7.0f} {c.queries:7}" for c in both)
        yield f"{' '.join(figures)} {both[1].seconds / both[0].seconds:6.1f} {name}"
    pages = [name for name, cost in usual.items() if cost.is_page]
    slow = [name for name in pages if usual[name].seconds > PAGE]
    steep = [name for name in usual if large[name].seconds > 10 * usual[name].seconds]
    yield f"{len(slow)} of {len(pages)} pages take over {1000 * PAGE:.0f} ms: {', '.join(slow)}"
    yield f"{len(steep)} of {len(usual)} calls grow more than tenfold: {', '.join(steep)}"
