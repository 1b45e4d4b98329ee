"""A hundred tables at dealing pace, beside each of the back office's heaviest jobs in turn."""

import asyncio
import gc
import html
import re
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count

import httpx
import psutil
import psycopg

from benchmarks import house, past
from benchmarks.pace import PACE, Table, begun, deal_all, spread
from casino.demo import keys
from tables.trail.locks import Lock

TABLES = 100
SECONDS = 30  # beside each
ROWS = 5000
_HIDDEN = re.compile(r'<input type="hidden" name="(\w+)" value="([^"]*)"')


def run() -> Iterator[str]:
    with house.demo(TABLES + 6) as demo, demo.opened():
        office = _Office(demo)
        loads = {
            "a cell of staff numbers": office.staff_numbers,
            "fills that wait for a frozen host": office.frozen_host,
            "jobs that wait for a lock": office.locked_search,
            "the PDF of 6,000 rounds": office.long_pdf,
            "the cage's page and evidence": office.cage_and_evidence,
            "saving chips": office.chip,
            f"a count room's {ROWS:,} rows": office.long_file,
        }
        gc.disable()
        yield from asyncio.run(_beside_each(office, loads))
        yield from office.notes.values()


async def _beside_each(office: "_Office", loads: dict[str, Callable[[], None]]) -> list[str]:
    demo, lines, each = office.demo, [], SECONDS // PACE
    tables = [Table(table, seconds=SECONDS * len(loads)) for table in demo.keys["tables"][6:]]
    scripts = [table.calls for table in await begun(demo.port, tables)]
    for number, (name, load) in enumerate(loads.items()):
        for table, script in zip(tables, scripts, strict=True):
            table.calls = script[number * each : (number + 1) * each]
        office.done.clear()
        working = asyncio.create_task(asyncio.to_thread(office.repeat, load))
        delays = await deal_all(tables)
        office.done.set()
        await working
        lines.append(f"beside {name}: {spread(delays, 100)}")
    return lines


class _Office:
    """Each load is done again and again, for as long as the tables deal."""

    def __init__(self, demo: house.Demo) -> None:
        from audit.core.jobs import scheduled
        from tables.floor import book, states
        from tables.floor.kinds import Sender
        from tables.floor.shifts.working import ChangeShift

        self.demo, self.done, self.notes = demo, threading.Event(), dict[str, str]()
        self.values, self.rows = count(1001), list[str]()
        past.deal("BJ6", 6000)
        self.long_shift = states.current("BJ6").shift
        book.enter_or_raise("BJ6", ChangeShift(), Sender())
        for table in [each["table"] for each in demo.keys["tables"][6:]] * (ROWS // TABLES):
            self.rows.append(f"{table},{states.current(table).shift},{len(self.rows) + 1}\n")
            book.enter_or_raise(table, ChangeShift(), Sender())
        past.settle()
        while not scheduled.run("verify", lambda: None):  # until the day's own has ended
            time.sleep(1)
        self.browsers = {name: signed_in(demo, name) for name in ("cashier", "manager", "auditor")}

    def repeat(self, load: Callable[[], None]) -> None:
        while not self.done.is_set():
            load()

    def staff_numbers(self) -> None:
        self._preview([*self.rows[:3], "Counted,,100231 100232 100233 100234 100235 100236.\n"])

    def frozen_host(self) -> None:

        fill = {"type": "fill", "chips": {"100": 1}}
        post = partial(api_client(self.demo, "supervisor").post, "tables/BJ1/slips/", json=fill)
        with self._holding(Lock.HOUSE.value), ThreadPoolExecutor(4) as pool:
            while not self.done.is_set():
                if {
                    sent.result().status_code for sent in [pool.submit(post) for _ in range(4)]
                } != {503}:
                    raise SystemExit("A fill did not wait.")

    def locked_search(self) -> None:

        checkpoint, seen = self.demo.home.path / "seals/checkpoint", set()
        with self._holding(Lock.INDEX.value):
            while not self.done.wait(1):
                seen.add(checkpoint.read_text())
        self.notes["seals"] = f"{len(seen) - 1} checkpoints in the {SECONDS} s of that lock"

    def long_pdf(self) -> None:
        before, path = self._office_memory(), f"shifts/{self.long_shift}/report/?format=pdf"
        seconds = (
            api_client(self.demo, "manager").get(path).raise_for_status().elapsed.total_seconds()
        )
        memory = f"{before:.0f} to {self._office_memory():.0f} MB"
        self.notes.setdefault(
            "pdf", f"that PDF: {seconds:.1f} s; the back office's server {memory}"
        )

    def cage_and_evidence(self) -> None:
        token = self.demo.keys["tables"][0]["token"]
        post = partial(
            api_client(self.demo, "manager").post, headers={"Authorization": f"Bearer {token}"}
        )
        post("tables/BJ1/shoes/", json={})
        begun = post("tables/BJ1/rounds/", json={"bets": [{"seat": 1, "amount": "10"}]}).json()
        for card in "A6K":
            post("tables/BJ1/cards/", json={"card": card}).raise_for_status()
        self.browsers["cashier"].get("/cage/").raise_for_status()
        path = f"/admin/audit/round/{begun['round']['id']}/change/?format=bundle"
        self.browsers["auditor"].get(path).raise_for_status()

    def chip(self) -> None:
        page = self.browsers["manager"].get("/admin/tables/chip/add/")
        chip = {"value": next(self.values), "colour": "#336699", "in_use": "on"}
        self._send("manager", page, chip)

    def long_file(self) -> None:
        short = self._preview(self.rows[: ROWS // 10]).elapsed.total_seconds()
        page = self._preview(self.rows)
        long, began = page.elapsed.total_seconds(), time.perf_counter()
        self._send("cashier", page, {})
        previewed = f"{long:.1f} s, {long / short:.1f} times that of a tenth of it"
        self.notes["file"] = (
            f"that file's preview: {previewed}; its load {time.perf_counter() - began:.1f} s"
        )
        self.done.wait()

    def _preview(self, rows: list[str]) -> httpx.Response:
        cashier, file = self.browsers["cashier"], "".join(["table,shift,cash\n", *rows])
        fields = hidden_fields(cashier.get("/imports/drops/"))
        page = cashier.post("/imports/drops/", data=fields, files={"file": ("drop.csv", file)})
        return page.raise_for_status()

    def _send(self, name: str, page: httpx.Response, fields: dict[str, object]) -> str:
        """Gives where the form leads."""
        return (
            self.browsers[name]
            .post(page.url, data=hidden_fields(page) | fields)
            .headers["Location"]
        )

    @contextmanager
    def _holding(self, lock: int) -> Iterator[None]:
        with psycopg.connect(self.demo.keys["database_url"]) as other_host:
            other_host.execute("SELECT pg_advisory_xact_lock(%s)", [lock])
            yield

    def _office_memory(self) -> float:
        every = psutil.Process(self.demo.pid).children(recursive=True)
        office = (each for each in every if "casino.server.office:application" in each.cmdline())
        return max(each.memory_info().rss for each in office) / 1e6


def hidden_fields(page: httpx.Response) -> dict[str, object]:
    return {name: html.unescape(value) for name, value in _HIDDEN.findall(page.text)}


def api_client(demo: house.Demo, name: str) -> httpx.Client:
    client = _client(demo, "/api/v1/")
    client.headers["Authorization"] = f"Bearer {keys.member(demo.keys, name)['token']}"
    return client


def signed_in(demo: house.Demo, name: str) -> httpx.Client:
    browser, password = _client(demo), keys.member(demo.keys, name)["password"]
    fields = hidden_fields(browser.get("/admin/login/")) | {"username": name, "password": password}
    browser.post("/admin/login/", data=fields)
    return browser


def _client(demo: house.Demo, path: str = "") -> httpx.Client:
    url = f"http://127.0.0.1:{demo.port}{path}"
    return httpx.Client(base_url=url, trust_env=False, timeout=300, verify=False)
