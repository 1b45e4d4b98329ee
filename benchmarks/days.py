"""What one day's play costs the daily check and the archive, on a history and on ten times it."""

import statistics
import time
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils import timezone

from benchmarks import house, past
from casino import startup
from casino.backups import archive, archiving
from casino.home import Home

TABLES = [f"BJ{n}" for n in range(10, 35, 5)]  # of one preset, and with no history
ROUNDS = 300  # at each, in a day
DAYS = 3  # of history at first, and that are measured each time


def run() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        home = Home(Path(folder) / "home")
        with house.served(home, 30):
            pass
        with startup.opened(home) as database:
            days = _Days(database, Path(folder) / "archive")
            short, long = days.measured_after(DAYS), days.measured_after(10 * (DAYS + 1) - 1)
    for name, before, after in zip(
        ("the check of the new", "the archive"), short, long, strict=True
    ):
        ratio = f"{after / before:.2f} times that on ten times the history (target 1.5)"
        yield f"{name}: {before:.2f} s for {len(TABLES) * ROUNDS:,} rounds, and {ratio}"


class _Days:
    def __init__(self, database: startup.Database, folder: Path) -> None:
        from tables.floor import states

        self.cluster, self.folder = archiving.cluster_of(database), folder
        self.model = list(past.links(states.current(TABLES[0]), ROUNDS, timezone.now()))
        self.played, self.dates = 0, (date(2027, 1, 1) + timedelta(days=n) for n in count())

    def measured_after(self, days: int) -> list[float]:
        """The medians of the next few days."""
        self._play(days - self.played)
        self._night()
        nights = []
        for _ in range(DAYS):
            self._play(1)
            nights.append(self._night())
        return [statistics.median(each) for each in zip(*nights, strict=True)]

    def _play(self, days: int) -> None:
        for _ in range(days):
            for table in TABLES:
                past.copy_shift(self.model, table, timedelta(days=100 - self.played))
            past.settle()
            self.played += 1

    def _night(self) -> tuple[float, float]:
        from audit.integrity.verifying import daily

        began = time.perf_counter()
        for fault in daily.of_the_new(next(self.dates)):
            raise SystemExit(fault)
        checked = time.perf_counter()
        archive.top_up(self.cluster, self.folder)
        return checked - began, time.perf_counter() - checked
