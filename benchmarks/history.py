"""With five million events stored: an entry, and the back office's pages."""

import asyncio
import os
import time
from collections.abc import Iterator
from datetime import timedelta
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils import timezone

from benchmarks import entries, house, past
from casino import startup
from casino.home import Home

EVENTS = int(os.environ.get("PITBOOK_BENCH_EVENTS", "5000000"))
TABLES = 100
ROUNDS = 600  # in a shift


def run() -> Iterator[str]:
    with TemporaryDirectory() as folder, house.demo(TABLES) as empty:
        home = Home(Path(folder))
        with house.served(home, TABLES):
            pass
        with startup.opened(home):
            _fill()
            yield from _pages(home)
        with house.served(home, TABLES) as full:
            time.sleep(10)
            tables = [(demo.port, demo.keys["tables"][49]) for demo in (full, empty)]
            slow, quick = asyncio.run(entries.in_turns(tables))
        yield f"an entry: {slow:.2f} ms, {slow / quick:.2f} times an empty trail's (target 1.2)"


def _pages(home: Home) -> Iterator[str]:
    """Time the pages that read the most rounds and shoes. `wide` has every page."""
    from audit.models import Round
    from benchmarks.wide.calling import Caller

    caller, round = Caller(home), Round.objects.filter(table="BJ50")[300]
    paths = {
        "the manager's page (target 150)": "/reports/pit/",
        "the morning page": "/reports/",
        "round search": "/admin/audit/round/?table=BJ50&seat=3&time=23:00&happened=close-insurance",
        "a search that finds nothing": "/admin/audit/round/?stake=7",
        "a round's page": f"/admin/audit/round/{round.id}/change/",
        "the month": "/month/",
        "luck or leak": "/luck/",
        "a patron's page": "/patrons/1/",
    }
    for name, path in paths.items():
        cost = caller.repeated(*caller.call("manager", path))
        yield f"{name}: {1000 * cost.seconds:.0f} ms of CPU, in {cost.queries} queries"


def _fill() -> None:
    """One real shift, copied to table after table, and then reconciled."""
    from audit.core.jobs import scheduled
    from tables.floor import states

    codes = [f"BJ{n}" for n in range(10, TABLES + 1, 5)]  # of one preset, and with no history
    model = list(past.links(states.current(codes[0]), ROUNDS, timezone.now()))
    for number in range(-(-EVENTS // len(model))):
        code = codes[number % len(codes)]
        past.copy_shift(model, code, timedelta(hours=8 * (1 + number // len(codes))))
    _regular(codes[0])
    past.settle()
    _survey()
    scheduled.run("verify", lambda: None)  # or the daily one would start under the timed entries


def _survey() -> None:
    """A real house has surveyed each shoe as it ended, and has no backlog under the timed pages."""
    from audit.models import Shoe
    from audit.protection import tasks

    tasks.work(inf)
    while Shoe.objects.filter(is_due=True).exists():
        tasks.work(inf)


def _regular(table: str) -> None:
    """The demo's first patron gets a year of weekly visits."""
    from tables.floor import book
    from tables.floor.kinds import Sender
    from tables.floor.patrons.seats import SeatChanged

    for _ in range(52):
        book.enter_or_raise(table, SeatChanged(1, 1), Sender())
        past.deal(table, 60)
        book.enter_or_raise(table, SeatChanged(1), Sender())
