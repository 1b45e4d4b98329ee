"""The processor's time for a whole `pitbook edge`, start-up included."""

import resource
import statistics
import subprocess
from collections.abc import Iterator

from benchmarks import house

RUNS = 9
GAMES = {
    "six decks and four hands": "las-vegas",
    "eight hands, with no peek": '{"preset": "hungarian", "max_hands": 8}',
}


def run() -> Iterator[str]:
    for name, rules in GAMES.items():
        seconds = statistics.median(_seconds(rules) for _ in range(RUNS))
        yield f"{name}: {seconds:.2f} s (for four hands: target 2, goal 0.6)"


def _seconds(rules: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.check_output([*house.PITBOOK, "edge", rules])
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
