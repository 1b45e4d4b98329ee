"""Making each call in this process, where its queries can be counted."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.db import connection
from django.test import Client
from django.urls import resolve
from django.utils import timezone

from audit.core import indexing
from audit.core.jobs import runner
from audit.models import CashCase
from audit.patrons import cases
from benchmarks.wide import routes
from benchmarks.wide.costs import Cost, least
from benchmarks.wide.writes import WRITES
from casino.demo import keys
from casino.home import Home
from tables.floor.access import pairing
from tables.floor.failover import breaks
from tables.models import Staff, Table
from tables.pages.base import access_of

logger = logging.getLogger(__name__)

READERS = "manager", "auditor", "supervisor", "cashier", "admin", "compliance", "tablet"
_DOWNLOAD = re.compile(r'(?:href="\?[^"]*format=|name="format" value=")(\w+)')


def measure(home: Home) -> dict[str, Cost]:
    logging.getLogger("django.request").setLevel(logging.ERROR)
    caller = Caller(home)
    caller.values |= routes.samples()
    written = caller.write_all()
    caller.values |= routes.samples()
    return written | {name: cost for path in routes.reads() for name, cost in caller.read(path)}


class Caller:
    def __init__(self, home: Home) -> None:
        demo = keys.read(home)
        assert demo
        self.demo, self.values = demo, dict[str, Any]()
        self.devices = {each["table"]: each for each in [*demo["tables"], *demo["other_tables"]]}
        self.clients: dict[str, Client] = {}
        for each in demo["staff"]:
            self._client(each["username"]).force_login(Staff.objects.get(username=each["username"]))
        self.empty = 0.0
        self.empty = min(self.call("manager", "/table/manifest.json")[0].seconds for _ in range(5))

    def _client(self, role: str) -> Client:
        new = Client(SERVER_NAME="localhost", raise_request_exception=False)
        return self.clients.setdefault(role, new)

    def _token(self, role: str, path: str) -> str:
        if role in ("tablet", "reader"):
            table = re.search(r"tables/(\w+)/", path)
            own: Any = self.devices.get(table[1] if table else "", {})
            return str(own.get("token" if role == "tablet" else role))
        return next((each["token"] for each in self.demo["staff"] if each["username"] == role), "")

    def call(self, role: str, path: str, body: Any = None) -> tuple[Cost, Any]:
        """Make a call, and do any background job that it starts."""
        client, is_api = self._client(role), path.startswith(("/api/v1/", "/metrics"))
        headers = {"Authorization": f"Bearer {self._token(role, path)}"} if is_api else {}
        if body and path.endswith("/losses/"):  # an event that the server does not have
            headers["Pitbook-Seen"] = f"99999999-{0:012}"
        queries: list[str] = []

        def count(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
            queries.append(sql)
            return execute(sql, *rest)

        ours, database = time.process_time(), _database_seconds()
        with connection.execute_wrapper(count):
            if body is None:
                answer = client.get(path, headers=headers)
            elif is_api:
                kind = "text/csv" if isinstance(body, bytes) else "application/json"
                answer = client.post(path, body, kind, headers=headers)
            else:
                answer = client.post(path, body)
            if answer.get("Location", "").startswith("/errands/"):
                runner.do_all()
            answer.getvalue()
        ours, database = time.process_time() - ours, _database_seconds() - database
        is_answered = answer.status_code < 400 and "/login/" not in answer.get("Location", "")
        is_answered |= answer.status_code == 409 and b'"card-held"' in answer.content
        is_page = body is None and answer.status_code == 200 and "html" in answer["Content-Type"]
        floor = database + self.empty
        return Cost(ours + database, floor, len(queries), is_answered, is_page, path, role), answer

    def read(self, template: str) -> Iterator[tuple[str, Cost]]:
        """Time a path as the first role that may read it, with each period and each download."""
        if "/None/" in (path := template.format(**self.values)):
            return  # the house has no such row, and the form that adds one is the same
        first, answer = self._as_a_reader(path, READERS)
        yield f"GET {template}", self.repeated(first, answer)
        path = urlsplit(path).path
        match = resolve(path)
        access = access_of(match.func, **match.kwargs)
        takes = access.takes if access else getattr(getattr(match.func, "cls", None), "takes", ())
        queries = {query: query for query in routes.QUERIES.get(template, [])}
        is_of_days = "first" in (takes or ())
        if is_of_days:
            is_flat = "files" in path  # the copied shifts have no events for it
            data = "&format=json" * (path.startswith("/api/") and "format" in (takes or ()))
            periods = {"yesterday": routes.PERIODS["yesterday"]} if is_flat else routes.PERIODS
            queries |= {name: query + data * (not is_flat) for name, query in periods.items()}
        formats = set(_DOWNLOAD.findall(answer.text)) if first.is_page else set()
        for format in sorted(formats):
            period = f"{routes.PERIODS['a month']}&" * is_of_days
            queries[f"{'a month, ' * is_of_days}format={format}"] = f"{period}format={format}"
        roles = first.role, *READERS
        for name, query in queries.items():
            asked = f"{path}?{query.format(**self.values)}"
            yield f"GET {template}?{name}", self.repeated(*self._as_a_reader(asked, roles))

    def _as_a_reader(self, path: str, roles: Sequence[str]) -> tuple[Cost, Any]:
        for role in roles:
            cost, answer = self.call(role, path)
            if answer.status_code not in (401, 403, 404):
                break
        return cost, answer

    def repeated(self, first: Cost, answer: Any) -> Cost:
        _tell_of_failure(first, answer)
        again = 2 if first.seconds < 0.1 else 1 if first.seconds < 1 else 0
        return least([first, *(self.call(first.role, first.path)[0] for _ in range(again))])

    def write_all(self) -> dict[str, Cost]:
        costs: dict[str, list[Cost]] = {}
        failures: dict[str, Any] = {}
        for turn, table in enumerate(["BJ1", "W1"], start=1):
            self._begin_turn(turn, table)
            for role, template, body in WRITES:
                self.values["now"] = timezone.now().isoformat()
                path = template.format(**self.values)
                cost, answer = self.call(role, path, _filled(body, self.values))
                costs.setdefault(name := f"POST {template}", []).append(cost)
                failures.setdefault(name, answer)
                self._learn(answer)
                if "buy-ins" in path:
                    indexing.catch_up()
                if "losses" in path:
                    self.values["break"] = getattr(breaks.unchecked(), "seq", 1)
        for name, own in costs.items():
            _tell_of_failure(least(own), failures[name])
        return {name: least(own) for name, own in costs.items()}

    def _begin_turn(self, turn: int, table: str) -> None:
        cases.open_what_is_due(timezone.now())
        indexing.catch_up()
        codes = list(Table.objects.filter(code__startswith="W").values_list("code", flat=True))
        dealer, supervisor = (
            keys.member(self.demo, "dealer"),
            Staff.objects.get(username="supervisor"),
        )
        row = Table.objects.get(code=table)
        spare, code = (pairing.offer_spare(row, supervisor, timezone.now()) for _ in range(2))
        patrons = (f"I{turn}-{n},Imported {n}" for n in range(100 * len(codes)))
        staff = (f"{turn}{n:06},Hired {n}" for n in range(5 * len(codes)))
        self.values |= {
            "turn": str(turn),
            "table": table,
            "tables": codes,
            "dealer_number": dealer["number"],
            "dealer_pin": dealer["pin"],
            "supervisor": supervisor.pk,
            "spare": spare[0].pk,
            "pairing": code[1],
            "case": CashCase.objects.filter(closed=None).earliest("pk").pk,
            "began": timezone.now().isoformat(),
            "empty_month": f"{timezone.now() - timedelta(days=396 - 31 * (turn - 1)):%Y-%m}",
            "patrons_file": "\n".join(["Card,Name", *patrons]),
            "staff_file": "\n".join(["Employee ID,Name", *staff]),
        }
        self.values |= dict.fromkeys(["event", "marker", "slip", "open_shift", "last_shift"], 0)

    def _learn(self, answer: Any) -> None:
        """Note what later calls need from an answer."""
        values = self.values
        values["event"] = int(answer.get("Pitbook-Event", values["event"]))
        data = answer.json() if answer.get("Content-Type") == "application/json" else {}
        for name in "marker", "slip":
            if isinstance(data.get(name), dict):
                values[name] = data[name]["number"]
        if "at" in data:
            values |= {"at": data["at"], "last_round": data["at"]["round"]}
            if data["at"]["shift"] not in (None, values["open_shift"]):
                values["earlier_shift"], values["last_shift"] = (
                    values["last_shift"],
                    values["open_shift"],
                )
                values["open_shift"] = data["at"]["shift"]


def _filled(body: Any, values: dict[str, Any]) -> Any:
    match body:
        case bytes():
            return body.decode().format(**values).encode()
        case str():
            return values[body[1:-1]] if re.fullmatch(r"{\w+}", body) else body.format(**values)
        case list():
            return [_filled(each, values) for each in body]
        case dict():
            return {name: _filled(each, values) for name, each in body.items()}
    return body


def _tell_of_failure(cost: Cost, answer: Any) -> None:
    if not cost.is_answered:
        path = urlsplit(cost.path).path
        logger.error("%s got %s: %s", path, answer.status_code, answer.getvalue()[:250])


def _database_seconds() -> float:
    """Return the CPU time of this connection's own PostgreSQL process."""
    connection.ensure_connection()
    counts = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text()
    return int(counts.split()[0]) / 1e9
