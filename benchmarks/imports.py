"""Long files through the API and the page, against plain inserts, while fills are being issued."""

import io
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZIP_DEFLATED, ZipFile

import httpx
import psycopg
import xlsxwriter

from benchmarks import house, past
from benchmarks.office import api_client, hidden_fields, signed_in

TABLES, DROPS, STAFF, PATRONS = 50, 1000, 2000, 100_000
_FILL = {"type": "fill", "chips": {"100": 1}}


def run() -> Iterator[str]:
    with house.demo(TABLES) as demo, demo.opened():
        drops = _waiting_drops(demo)
        staff = ["Employee ID,Name", *(f"E{10_000 + n},Dealer {n}" for n in range(STAFF))]
        for name, rows, load, target in (
            ("drops", drops, _by_api(demo, "cashier", "drops"), 1),
            ("staff", staff, _by_api(demo, "admin", "staff"), 1),
            ("patrons", _patrons(0), _by_api(demo, "manager", "patrons"), 30),
            ("of the same patrons", _patrons(0), _by_api(demo, "manager", "patrons"), 30),
            ("patrons, with the preview", _patrons(PATRONS), _by_page(demo), 30),
        ):
            floor = _plain_insert(demo, rows)
            seconds, fill = _beside_fills(demo, load, "\n".join(rows).encode())
            yield (
                f"{len(rows) - 1:,} {name}: {seconds:.2f} s (target {target}), where a plain "
                f"insert takes {floor:.3f} s. The slowest fill took {1000 * fill:.0f} ms."
            )
        yield _many_styles()


def _waiting_drops(demo: house.Demo) -> list[str]:
    from tables.floor import book, states
    from tables.floor.kinds import Sender
    from tables.floor.shifts.working import ChangeShift

    rows = ["Table,Shift,Cash"]
    for table in [each["table"] for each in demo.keys["tables"][1:]] * (DROPS // (TABLES - 1) + 1):
        rows.append(f"{table},{states.current(table).shift},{len(rows)}.25")
        book.enter_or_raise(table, ChangeShift(), Sender())
    past.settle()
    return rows[: DROPS + 1]


def _patrons(first: int) -> list[str]:
    rows = ["Player ID,First Name,Last Name,Document,Status,Excluded until"]
    for n in range(first, first + PATRONS):
        status = "Active," if n % 50 else f"Self-excluded,12/{13 + n % 17}/2090"
        rows.append(f"{n:09},Test,Number {n},P-{n * 7919},{status}")
    return rows


def _by_api(demo: house.Demo, name: str, kind: str) -> Callable[[bytes], object]:
    api = api_client(demo, name)
    api.post(f"imports/{kind}/")  # which imports its code
    return lambda content: api.post(f"imports/{kind}/", content=content).raise_for_status()


def _by_page(demo: house.Demo) -> Callable[[bytes], object]:
    browser, path = signed_in(demo, "manager"), "/imports/patrons/"

    def load(content: bytes) -> object:
        fields = hidden_fields(browser.get(path))
        page = browser.post(path, data=fields, files={"file": ("patrons.csv", content)})
        return browser.post(path, data=hidden_fields(page)).headers["Location"]

    return load


def _beside_fills(
    demo: house.Demo, load: Callable[[bytes], object], content: bytes
) -> tuple[float, float]:
    """Return the seconds that a load takes, and those of the slowest fill meanwhile."""
    supervisor, done = api_client(demo, "supervisor"), threading.Event()

    def slowest_fill() -> float:
        answers = list[httpx.Response]()
        while not (answers and done.wait(0.1)):
            answers.append(supervisor.post("tables/BJ1/slips/", json=_FILL).raise_for_status())
        return max(answer.elapsed.total_seconds() for answer in answers)

    supervisor.post("tables/BJ1/slips/", json=_FILL)  # the first is slow for reasons of its own
    with ThreadPoolExecutor(1) as pool:
        fills, began = pool.submit(slowest_fill), time.perf_counter()
        try:
            load(content)
            seconds = time.perf_counter() - began
        finally:
            done.set()
        return seconds, fills.result()


def _plain_insert(demo: house.Demo, rows: list[str]) -> float:
    """Return the seconds in which the database stores these rows as text, with one index."""
    with psycopg.connect(demo.keys["database_url"], autocommit=True) as database:
        database.execute("CREATE TABLE plain (line text PRIMARY KEY)")
        began = time.perf_counter()
        database.execute("INSERT INTO plain SELECT unnest(%s::text[])", [rows])
        seconds = time.perf_counter() - began
        database.execute("DROP TABLE plain")
    return seconds


def _many_styles() -> str:
    from tables.files.workbooks import read_workbook

    plain, styled = io.BytesIO(), io.BytesIO()
    with xlsxwriter.Workbook(plain) as book:
        book.add_worksheet().write(0, 0, 4711, book.add_format({"num_format": "0000000"}))
    more = b'<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>' * 290_000
    with ZipFile(plain) as old, ZipFile(styled, "w", ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, re.sub(b"(?=</cellXfs>)", more, old.read(name)))
    began = time.process_time()
    read_workbook(content := styled.getvalue())
    seconds = time.process_time() - began
    size = len(content) // 1000
    return f"a workbook of {size} KB with 290,000 styles: {seconds:.2f} s of CPU (target 0.5)"
