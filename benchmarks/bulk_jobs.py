"""The parts of `bulk` that are no command. This file is run on either release's code."""

import json
import os
import sys
from dataclasses import replace
from datetime import date, timedelta
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any

from benchmarks import past
from casino import startup
from casino.demo import keys
from casino.home import Home

SHIFT = 600  # rounds
TABLES = tuple(f"BJ{n}" for n in range(10, 40, 5))  # of one preset, and with no history


def fill(rounds: str) -> None:
    from django.utils import timezone

    from tables.floor import book, states
    from tables.floor.kinds import Sender
    from tables.floor.shifts.working import ShiftClosed

    model = list(past.links(states.current(TABLES[0]), SHIFT, timezone.now()))
    for number in range(shifts := int(rounds) // SHIFT):
        earlier = timedelta(hours=8 * (1 + (shifts - number) // len(TABLES)))
        past.copy_shift(model, TABLES[number % len(TABLES)], earlier)
    for table in TABLES:
        book.enter_or_raise(table, ShiftClosed(), Sender())  # an open shift goes in no bundle
    past.settle()


def histories(rounds: str) -> None:
    from benchmarks import planted

    floor = planted.honest_floor("bulk")
    for table in floor:
        table.players = [replace(table.players[n % 3], name=f"{table.name}-{n}") for n in range(5)]
    played = islice(chain.from_iterable(map(planted.turn, repeat(floor))), int(rounds))
    with Path("../rounds.jsonl").open("w") as out:
        out.writelines(json.dumps(history) + "\n" for history in played)


def file(name: str) -> None:
    get, (first, last) = _reader(), _days()
    _started()
    for _piece in get(f"files/{name}/?first={first - timedelta(days=30)}&last={last}"):
        pass


def feed() -> None:
    get, cursor = _reader(), ""
    _started()
    # Only the cursor is read, since a consumer's parsing is not the server's work.
    while not (page := get(f"events/?limit=1000&after={cursor}").content).startswith(
        b'{"results":[]'
    ):
        cursor = page.rpartition(b'"cursor":"')[2][:-2].decode()


def bundle() -> None:
    try:
        from audit.core.period import Period
        from audit.integrity.inspection.packing import pack
        from audit.integrity.seals.sealer import seal
        from tables.models import TableScope

        period = Period(*_days(), scope=TableScope(TABLES))
    except ImportError:  # the last release's names
        from audit.inspection.packing import pack  # type: ignore
        from audit.reports.period import Period  # type: ignore
        from audit.seals.sealer import seal  # type: ignore

        from tables.models import Reach  # type: ignore

        period = Period(*_days(), reach=Reach(TABLES))  # type: ignore

    seal()  # the exports are on the record, and no worker is running
    _started()
    with Path("days.zip").open("wb") as out:
        pack(period, out, float)


def _days() -> tuple[date, date]:
    from audit.models import Shift

    days = [shift.gaming_day for shift in Shift.objects.filter(table__in=TABLES)]
    return min(days), max(days)


def _reader() -> Any:
    """Return a function that gets a route as the auditor, with the server warmed up."""
    from django.test import Client

    found = keys.read(Home.find())
    token = next(s["token"] for s in (found["staff"] if found else ()) if s["role"] == "auditor")
    client = Client(SERVER_NAME="localhost", headers={"Authorization": f"Bearer {token}"})

    def get(path: str) -> Any:
        if (answer := client.get(f"/api/v1/{path}")).status_code != 200:
            raise SystemExit(f"{path} answered {answer.status_code}.")
        return answer

    get("tables/")
    return get


def _started() -> None:
    os.write(sys.stdout.fileno(), b"started\n")


if __name__ == "__main__":
    with startup.opened(Home.find()):
        globals()[sys.argv[1]](*sys.argv[2:])
