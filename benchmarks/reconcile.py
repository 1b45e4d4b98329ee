"""Reconciling an eight-hour shift, and one ten times as long."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import house, past
from casino import startup
from casino.home import Home

# In a process of its own, so that the peak is this job's alone.
_MEASURE = """
import re, time
from audit.shifts import reconciling
began = time.perf_counter()
reconciling.reconcile({shift})
print(time.perf_counter() - began)
print(re.findall(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[0])
"""


def run() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        with house.served(Home(Path(folder)), 2) as demo:
            tables = [table["table"] for table in demo.keys["tables"]]
        with startup.opened(demo.home):
            seconds, memory = _measure(demo, tables[0], 600)
            yield f"600 rounds: {seconds:.2f} s (target 2), {memory:.0f} MB"
            longer, more = _measure(demo, tables[1], 6000)
            yield f"6,000 rounds: {longer / seconds:.1f} times the time (target 12)"
            yield f"6,000 rounds: {more / memory:.2f} times the memory (target 2)"


def _measure(demo: house.Demo, table: str, rounds: int) -> tuple[float, float]:
    from tables.floor import book
    from tables.floor.kinds import Sender
    from tables.floor.shifts.working import ShiftClosed

    past.deal(table, rounds)
    shift = book.enter(table, ShiftClosed(), Sender()).record.shift
    seconds, kilobytes = map(float, demo.shell(_MEASURE.format(shift=shift)).split())
    past.require_report(table)
    return seconds, kilobytes / 1000
