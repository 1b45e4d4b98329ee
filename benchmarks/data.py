"""The memory and the pace of a flat file and of an inspector's bundle, as the rounds grow."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils import timezone

from benchmarks import house, past
from casino import startup
from casino.home import Home

SHIFTS = int(os.environ.get("PITBOOK_BENCH_SHIFTS", "60"))
ROUNDS = 600  # in a shift


def run() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        home = Home(Path(folder))
        with house.served(home, 100):
            pass
        with startup.opened(home):
            yield from _measured(home, Path(folder) / "bundle.zip")


def _measured(home: Home, bundle: Path) -> Iterator[str]:
    from audit.core.period import Period
    from audit.integrity.inspection import packing
    from audit.integrity.seals import sealer
    from audit.integrity.seals.folder import Folder
    from tables.floor import book, states
    from tables.floor.kinds import Sender
    from tables.floor.shifts.working import ShiftClosed
    from tables.models import House, TableScope

    model = list(past.links(states.current("BJ10"), ROUNDS, timezone.now()))
    shifts = {"BJ10": SHIFTS // 10, "BJ15": SHIFTS}
    for table, count in shifts.items():
        for number in range(count):
            past.copy_shift(model, table, timedelta(hours=8 * (count - number)))
        book.enter_or_raise(table, ShiftClosed(), Sender())  # an open shift goes in no bundle
    past.settle()
    last = House.current().gaming_day(timezone.now())
    first = last - timedelta(days=1)  # the copies' shifts were all opened during this run
    for table, count in shifts.items():
        days = "--first", str(first), "--last", str(last), "--table", table
        yield f"export of {count * ROUNDS:,} rounds: {cost(home, 'export', 'rounds', *days)}"
        sealer.seal()  # the export is on the record, and no worker is running
        with bundle.open("wb") as out:
            packing.pack(Period(first, last, scope=TableScope((table,))), out, float)
        verified = cost(home, "verify", str(bundle), "--key", str(Folder.ours().verifiers()[0]))
        yield f"verify of their bundle, of {bundle.stat().st_size / 1e6:.1f} MB: {verified}"


def cost(home: Home, *arguments: str) -> str:
    # A small process starts it, since a child's peak counts what it was forked from.
    timer = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=-3);"
    timer += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", timer, sys.executable, "-m", "casino", *arguments]
    began = time.perf_counter()
    peak = subprocess.check_output(command, env=os.environ | {"PITBOOK_HOME": str(home.path)})
    return f"{time.perf_counter() - began:.1f} s, {int(peak) // 1024} MB at most"
