"""How much the survey finds on planted floors, how often it cries wolf, and its memory."""

import json
import os
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from audit.protection.survey.floor import Survey
from benchmarks import house
from benchmarks.habits import Player
from benchmarks.planted import PlantedTable, add_to, honest_floor, turn

FLOORS = int(os.environ.get("PITBOOK_BENCH_FLOORS", "100"))  # honest ones, and as many others
ROUNDS = 50_000
# The kind of finding that each should raise, and the rounds or shoes at which to report.
CASES = {
    "a counter": ("counting", (100, 200, 300, 500)),
    "one who joins good shoes": ("counting", (100, 200, 300, 500)),
    "a counter of aces and fives": ("counting", (100, 200, 300, 500)),
    "one who bets over or under 13 by the odds": ("counting", (100, 200, 300, 500)),
    "one who does so by a simple count": ("counting", (100, 200, 300, 500)),
    "one who sees the hole card": ("hole-card", (100, 200, 300, 500)),
    "a favoured patron": ("mistakes", (100, 200, 300, 500)),
    "twelve tens missing": ("short-shoe", (5, 8, 10, 15)),
}
_HABITS: dict[str, dict[str, Any]] = {
    "a counter": {"betting": "counts"},
    "one who joins good shoes": {"betting": "joins good shoes"},
    "a counter of aces and fives": {"betting": "counts aces and fives"},
    "one who bets over or under 13 by the odds": {"siding": "knows the odds"},
    "one who does so by a simple count": {"siding": "keeps a simple count"},
    "one who sees the hole card": {"sees": 0.6},
    "a favoured patron": {"favoured": 0.1},
}


def run() -> Iterator[str]:
    with ProcessPoolExecutor() as pool:
        planted = list(pool.map(_planted, range(FLOORS)))
        honest = list(pool.map(_honest, range(FLOORS)))
    needed = defaultdict(list)
    for case, seen in chain.from_iterable(found for found, _ in planted):
        needed[case].append(seen)
    for case, (kind, marks) in CASES.items():
        shares = (f"{sum(0 < n <= mark for n in needed[case])} by {mark}" for mark in marks)
        unit = "shoes" if kind == "short-shoe" else "rounds"
        yield f"{case}, of {len(needed[case])}: {', '.join(shares)} {unit}"
    wrong = Counter(chain.from_iterable(others for _, others in planted))
    yield f"findings of another kind or subject on those {len(planted)} floors: {dict(wrong)}"
    alarms = Counter(chain.from_iterable(honest))
    yield f"honest floors with a finding: {sum(map(bool, honest))} of {FLOORS} (target 1 in 20)"
    yield f"those findings: {dict(alarms)}"
    yield _memory()


def _honest(seed: int) -> list[str]:
    floor, survey = honest_floor(seed), Survey()
    for _ in range(25):
        _one_more_shoe(floor, survey)
    return [finding.kind for finding in survey.findings()]


def _one_more_shoe(floor: list[PlantedTable], survey: Survey) -> Counter[str]:
    """Gives the rounds at each table."""
    dealt = list(turn(floor))
    add_to(survey, dealt)
    return Counter(history["table"] for history in dealt)


def _planted(seed: int) -> tuple[list[tuple[str, int]], list[str]]:
    """Each case with the rounds or shoes that it took, or 0. And the findings that were wrong."""
    floor, survey, rounds = honest_floor(f"planted {seed}"), Survey(), Counter[str]()
    wanted = {(CASES[c][0], _plant(c, t)): (c, t.name) for c, t in zip(CASES, floor, strict=False)}
    taken: dict[tuple[str, str | None], int] = {}
    while min(rounds.values(), default=0) < 500:
        rounds += _one_more_shoe(floor, survey)
        for each in survey.findings():
            key = each.kind, each.who.patron or each.who.table
            seen = floor[0].shoes if each.kind == "short-shoe" else rounds[min(each.tables)]
            taken.setdefault(key, seen)
    found = [(case, taken.get(key, 0)) for key, (case, _) in wanted.items()]
    return found, [kind for kind, subject in taken if (kind, subject) not in wanted]


def _plant(case: str, table: PlantedTable) -> str:
    """Gives whom the finding should name."""
    if case == "twelve tens missing":
        table.without(12, 10)
        return table.name
    player = table.players[1] = Player(table.players[1].name, 10, **_HABITS[case])
    if player.favoured:
        table.dealer = f"friend at {table.name}"
    return player.name


def _write(files: list[Path]) -> None:
    floor = honest_floor("cost")
    histories = islice(chain.from_iterable(turn(floor) for _ in count()), ROUNDS)
    lines = [json.dumps(history) + "\n" for history in histories]
    for file, own in zip(files, (lines[:1000], lines), strict=True):
        file.write_text("".join(own))


def _memory() -> str:
    with TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("short", "long")]
        with ProcessPoolExecutor(1) as pool:  # a child would be charged for this process's memory
            pool.submit(_write, files).result()
        least, most = map(_megabytes, files)
    return f"a process takes {least} MB at most for 1,000 rounds, and {most} MB for {ROUNDS:,}"


def _megabytes(file: Path) -> int:
    command = subprocess.Popen([*house.PITBOOK, "survey", str(file)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(command.pid, 0)
    if status:
        raise SystemExit("survey failed")
    return usage.ru_maxrss // 1024
