"""Dealing on through kills, lost replies, doubled requests and races, and keeping the score."""

import socket
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal
from random import Random
from uuid import uuid4

import httpx
import psutil

from casino.demo.players import Players
from tests.forms import filled_in, soup
from tests.pit import eventually, nets
from tests.served import free_port


class Redis:
    """A broker that remembers nothing."""

    def __init__(self, folder):
        self.port, self.folder = free_port(), folder
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self):
        options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(
            ["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        eventually(self._listens)
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()

    def _listens(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


class Killer:
    VICTIMS = (
        "web worker",
        "web server",
        "office",
        "worker",
        "beat",
        "broker",
        "postgres",
        "backend",
    )

    def __init__(self, served, redis, seed):
        self.served, self.redis, self.random = served, redis, Random(seed)
        self.kills = Counter()

    def kill(self, victim):
        if victim == "broker":
            self.redis.__exit__()
            time.sleep(self.random.random())
            self.redis.__enter__()
        else:
            eventually(lambda: self._kill_process(victim))
        self.kills[victim] += 1

    def _kill_process(self, victim):
        with suppress(psutil.Error, IndexError):
            self.random.choice(
                [p for p in self.served.children() if self._role(p) == victim]
            ).kill()
            return True

    def _role(self, process):
        words, is_child = " ".join(process.cmdline()), process.ppid() == self.served.process.pid
        if process.name() == "postgres":
            return "postgres" if is_child else "backend" if "pitbook pitbook" in words else None
        if "casino.server.office" in words and not is_child:
            return "office"
        if "granian" in words:
            return "web server" if is_child else "web worker"
        return next((name for name in ("beat", "worker") if f"casino.celery {name}" in words), None)


class Client:
    """One table, with two devices. It retries every entry until it has an answer."""

    def __init__(self, served, table, tokens, seed):
        self.http, self.table, self.tokens = served.client(), table, tokens
        self.random, self.players = Random(seed), Players(seed)
        self.acknowledged, self.mischief = [], Counter()
        self.rounds, self.hand_win = 0, Decimal(0)

    def run(self, stop: threading.Event):
        with self.http, ThreadPoolExecutor(2) as self.pool:
            state = self._answer("GET", "", self.tokens[0]).json()
            while not stop.is_set() or (state["round"] or {}).get("status") == "open":
                route, body = self.players.next_call(state)
                state = self._enter(route, body | {"at": state["at"]})
                if route != "shoes" and state["round"]["status"] == "settled":
                    self.rounds += 1
                    self.hand_win -= sum(map(Decimal, nets(state).values()))
                time.sleep(self.random.uniform(0, 0.1))

    def _enter(self, route, body):
        trick = self.random.choice(["lost reply", "duplicate", "race", None, None, None])
        sendings = [(self.tokens[0], str(uuid4()))]
        if trick == "lost reply":
            with suppress(httpx.TransportError):
                self._send("POST", route, *sendings[0], body, httpx.Timeout(5, read=0.001))
        elif trick == "duplicate":
            sendings *= 2
        elif trick == "race" and route != "shoes":  # a new shoe is no step, so both would be taken
            sendings.append((self.tokens[1], str(uuid4())))
        self.mischief[trick] += 1
        answers = list(self.pool.map(lambda s: self._answer("POST", route, *s, body), sendings))
        taken = {
            key: a for (_, key), a in zip(sendings, answers, strict=True) if a.status_code == 201
        }
        assert len(taken) == 1, [answer.text for answer in answers]
        assert all(a.status_code == 201 or a.json()["code"] == "stale" for a in answers)
        [(key, answer)] = taken.items()
        self.acknowledged.append((int(answer.headers["Pitbook-Event"]), key))
        return answer.json()

    def _send(self, method, route, token, key=None, body=None, timeout=10):
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        path = f"/api/v1/tables/{self.table}/{route}".rstrip("/") + "/"
        return self.http.request(method, path, json=body, headers=headers, timeout=timeout)

    def _answer(self, *request):
        return answered(lambda: self._send(*request))


def answered(send):
    """Send a request until it gets an answer that is not a failure."""

    def attempt():
        with suppress(httpx.TransportError):
            answer = send()
            return None if answer.status_code in (429, 503) else [answer]

    return eventually(attempt, timeout=180)[0]


class Clerk:
    """Works in the back office, and reloads the page whenever an answer fails."""

    def __init__(self, served):
        self.cashier, self.admin = served.office("cashier"), served.office("admin")
        self.table, self.turns = served.add_table("CAGE", "las-vegas"), 0

    def run(self, stop: threading.Event):
        while not stop.is_set():
            self.turns += 1
            self._work(self.turns)

    def _work(self, turn):
        """Pay out `turn` at the cage, import dealer 9000 + `turn`, and load a drop of `turn`."""
        paid = {"patron": "R-1001", "direction": "out", "amount": turn}
        assert self._send(self.cashier, "/cage/cash/", **paid).is_redirect
        staff = f"Name,Staff number\nDealer {turn},{9000 + turn}\n"
        page = self._send(self.admin, "/imports/staff/", "#upload", file=staff)
        load = filled_in(page, "#load")
        assert answered(lambda: self.admin.post("/imports/staff/", data=load)).is_redirect

        shift = answered(lambda: self.table.get("tables/CAGE/")).json()["shift"]["id"]
        answered(lambda: self.table.send("shift/change", {}, str(turn), self.table.supervisor))
        drop = f"Table,Shift,Cash\nCAGE,{shift},{turn}\n"

        def previewed():  # once the search tables know that the shift has closed
            page = self._send(self.cashier, "/imports/drops/", "#upload", file=drop)
            return soup(page).select("#load [name=seen]:not([value=''])") and filled_in(
                page, "#load"
            )

        load = eventually(previewed)
        assert answered(lambda: self.cashier.post("/imports/drops/", data=load)).is_redirect

    def _send(self, browser, url, form="#content form[method=post]", file=None, **typed):
        data = filled_in(answered(lambda: browser.get(url)), form) | typed
        files = file and {"file": ("file.csv", file.encode())}
        return answered(lambda: browser.post(url, data=data, files=files))
