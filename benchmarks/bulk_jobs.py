"""The parts of `bulk` that are no command. This file is run on either release's code."""

import html
import json
import os
import re
import sys
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import date, timedelta
from importlib import import_module
from itertools import chain, cycle, islice, repeat
from pathlib import Path
from secrets import token_urlsafe
from typing import Any

from django.db import connection

from benchmarks import past
from casino import startup
from casino.demo import keys
from casino.home import Home

SHIFT = 600  # rounds
TABLES = tuple(f"BJ{n}" for n in range(10, 40, 5))  # of one preset, and with no history
FOR_DISK = [f"BJ{n}" for n in (6, 7, 8, 9, 11, 12, 13, 14)]
FOR_DROPS = [f"BJ{n}" for n in range(16, 35) if n % 5]
DROPS, STAFF = 1000, 2000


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
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # or PostgreSQL would do it under the timed work


def disk() -> None:
    from benchmarks.disk import per_round

    Path("bytes").write_text(str(per_round(FOR_DISK, 150, lambda: token_urlsafe(9))))


def sheets() -> None:
    """Close shifts that then wait for their drops, and write the files that are to be loaded."""
    try:
        from audit.core import indexing
    except ImportError:
        from audit.search import indexing  # type: ignore
    from tables.floor import book, states
    from tables.floor.kinds import Sender
    from tables.floor.shifts.working import ChangeShift

    drops = ["Table,Shift,Cash"]
    for table in islice(cycle(FOR_DROPS), DROPS):
        drops.append(f"{table},{states.current(table).shift},{len(drops)}.25")
        book.enter_or_raise(table, ChangeShift(), Sender())
    indexing.catch_up()
    staff = ["Staff number,Name", *(f"{10_000 + n},Dealer {n}" for n in range(STAFF))]
    Path("drops.csv").write_text("\n".join(drops))
    Path("staff.csv").write_text("\n".join(staff))


def load(kind: str, role: str, former_path: str) -> None:
    """Send a file on its page, and accept the preview if there is one."""
    from django.test import Client

    from tables.models import Event, Staff

    browser, path = Client(SERVER_NAME="localhost"), f"/imports/{kind}/"
    browser.force_login(Staff.objects.get(username=_member(role)["username"]))
    path = path if browser.get(path).status_code == 200 else former_path
    stored = (
        Event.objects.filter(kind="drop", shift__isnull=False) if kind == "drops" else Staff.objects
    )
    _started()
    with Path(f"{kind}.csv").open("rb") as sheet:
        page = browser.post(path, {"file": sheet})
    if page.status_code == 200:
        hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
        browser.post(path, {name: html.unescape(value) for name, value in hidden})
    with suppress(ImportError):  # the last release leaves drops to its worker
        import_module("audit.errands.doing").do_all()
    if stored.count() < (DROPS if kind == "drops" else STAFF):
        raise SystemExit(f"{path} did not load the file.")


def histories(rounds: str) -> None:
    from benchmarks import planted

    floor = []
    for table in planted.honest_floor("bulk"):
        five = [replace(table.players[n % 3], name=f"{table.name}-{n}") for n in range(5)]
        floor.append(replace(table, players=five, game="las-vegas"))  # which both releases know
    played = islice(chain.from_iterable(map(planted.turn, repeat(floor))), int(rounds))
    with Path("rounds.jsonl").open("w") as out:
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


def _member(role: str) -> Any:
    found = keys.read(Home.find())
    return next(each for each in (found["staff"] if found else ()) if each["role"] == role)


def _reader() -> Any:
    """Return a function that gets a route as the auditor, with the server warmed up."""
    from django.test import Client

    token = _member("auditor")["token"]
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
    house = startup.opened(Home.find(), as_owner=sys.argv[1] in ("fill", "disk"))
    with nullcontext() if sys.argv[1] == "histories" else house:
        globals()[sys.argv[1]](*sys.argv[2:])
