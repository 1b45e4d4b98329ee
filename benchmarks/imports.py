"""Long files through the API and the page, against plain inserts, beside cards and fills."""

import io
import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from zipfile import ZIP_DEFLATED, ZipFile

import psycopg
import xlsxwriter

from benchmarks import house, meanwhile, past
from benchmarks.house import hidden_fields

TABLES, DROPS, STAFF, PATRONS = 50, 1000, 2000, 100_000


def run() -> Iterator[str]:
    with house.demo(TABLES) as demo, demo.opened():
        drops, tables = _waiting_drops(demo), meanwhile.Tables(demo)
        staff = ["Employee ID,Name", *(f"E{10_000 + n},Dealer {n}" for n in range(STAFF))]
        for name, rows, load, target in (
            ("drops", drops, _by_api(demo, "cashier", "drops"), 1),
            ("staff", staff, _by_api(demo, "admin", "staff"), 1),
            ("patrons", _patrons(0), _by_api(demo, "manager", "patrons"), 30),
            ("of the same patrons", _patrons(0), _by_api(demo, "manager", "patrons"), 30),
            ("patrons, with the preview", _patrons(PATRONS), _by_page(demo), 30),
        ):
            floor = _plain_insert(demo, rows)
            seconds, delays = tables.beside(partial(load, "\n".join(rows).encode()))
            yield (
                f"{len(rows) - 1:,} {name}: {seconds:.2f} s (target {target}), where a plain "
                f"insert takes {floor:.3f} s. Meanwhile {delays}."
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
    api = demo.api(name)
    api.post(f"imports/{kind}/")  # which imports its code
    return lambda content: api.post(f"imports/{kind}/", content=content).raise_for_status()


def _by_page(demo: house.Demo) -> Callable[[bytes], object]:
    browser, path = demo.browser("manager"), "/imports/patrons/"

    def load(content: bytes) -> object:
        fields = hidden_fields(browser.get(path))
        page = browser.post(path, data=fields, files={"file": ("patrons.csv", content)})
        return browser.post(path, data=hidden_fields(page)).headers["Location"]

    return load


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
