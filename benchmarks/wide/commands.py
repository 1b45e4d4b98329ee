"""Each command's run. Those that need a running house, or are one, are timed in `beside.py`."""

import logging
import os
import re
import resource
import subprocess
import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
import psutil
from django.db import connection
from django.utils import timezone

from benchmarks import scripts
from benchmarks.house import PITBOOK
from benchmarks.wide.costs import Cost
from casino.demo.players import Call
from casino.home import Home
from tables.blackjack.presets import preset

logger = logging.getLogger(__name__)

HISTORIES = 30  # rounds for each table of the house
NOTHING = "--version"
# A command that makes a house gets a new home.
COMMANDS = [
    "migrate",
    "verify",
    "rebuild",
    "seals keys",
    "person export --patron R-1001",
    "export shifts --first {yesterday} --last {today}",
    "export rounds --first {yesterday} --last {today}",
    "export wagers --first {yesterday} --last {today}",
    "backup {folder}/backup",
    "restore {dump}",
    "archive {folder}/archive --last",
    "init --name House --currency EUR --time-zone UTC --admin admin --password {folder}",
    "replay --quiet {folder}/rounds.jsonl",
    "survey {folder}/rounds.jsonl",
    "edge las-vegas",
]


def measure(home: Home, tables: int) -> dict[str, Cost]:
    from tables.models import House

    today = House.current().gaming_day(timezone.now())
    server = psutil.Process(connection.connection.info.backend_pid).parent()
    assert server
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "rounds.jsonl").write_bytes(b"\n".join(_histories(HISTORIES * tables)))
        values = {"folder": folder, "today": today, "yesterday": today - timedelta(days=1)}
        nothing, costs = _run(home.path, [NOTHING], server, 0).seconds, {}
        for command in COMMANDS:
            dump = next(Path(folder).glob("backup/*/"), None)
            name, *_ = arguments = command.format(dump=dump, **values).split()
            path = Path(folder, name) if name in ("init", "restore") else home.path
            named = re.split(" --| {", command)[0]
            costs[f"pitbook {named}"] = _run(path, arguments, server, nothing)
    return costs


def _run(home: Path, arguments: list[str], server: psutil.Process, nothing: float) -> Cost:
    def seconds() -> tuple[float, float]:
        own = resource.getrusage(resource.RUSAGE_CHILDREN)
        return own.ru_utime + own.ru_stime, sum(server.cpu_times()[2:4])

    environment = {k: v for k, v in os.environ.items() if k != "DATABASE_URL"}
    environment["PITBOOK_HOME"] = str(home)
    before = seconds()
    done = subprocess.run([*PITBOOK, *arguments], env=environment, capture_output=True, check=False)
    time.sleep(0.05)  # a PostgreSQL process is counted once it has ended
    ours, database = (now - then for now, then in zip(seconds(), before, strict=True))
    if done.returncode:
        logger.error("pitbook %s failed: %s", arguments[0], (done.stderr or done.stdout)[-400:])
    return Cost(ours + database, nothing + database, is_answered=not done.returncode)


def _histories(count: int) -> Iterator[bytes]:
    rules, shoe, words = "swedish-casino", 0, list[str]()
    bets = dict.fromkeys(map(str, scripts.SEATS), str(scripts.BET))
    for call in scripts.calls(preset(rules), str(Random(count).random())):
        if call.route in ("cards", "actions"):
            words.append(_word(call))
        elif words:
            yield msgspec.json.encode(
                {"rules": rules, "table": "T", "shoe": shoe, "bets": bets, "play": " ".join(words)}
            )
            words, count = [], count - 1
        shoe += call.route == "shoes"
        if not count:
            return


def _word(call: Call) -> str:
    seat = f":{call.body['seat']}" if "seat" in call.body else ""
    return str(call.body.get("card") or call.body["action"] + seat)
