"""Entries a second over 16 tables, beside pgbench and a plain Django view."""

import asyncio
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import islice

import psycopg

from benchmarks import client, house, scripts
from casino.database import programs
from casino.database.cluster import RUNTIME, Cluster
from casino.demo.keys import TableKeys
from tables.blackjack.presets import preset

TABLES = 16
WARM_UP = 100  # entries at each table
_INSERT = "INSERT INTO bare (body) VALUES (repeat('x', 500));"


def run() -> Iterator[str]:
    with house.demo(2 * TABLES) as demo:
        tables = demo.keys["tables"]
        ours = asyncio.run(rate(demo.port, tables[:TABLES], 1500))
        bare, plain = _pgbench(demo), _baseline(demo, tables[TABLES:])
    yield f"{ours:,.0f} a second over {TABLES} tables"
    yield f"1/{bare / ours:.1f} of pgbench's {bare:,.0f} durable INSERTs (target 1/16)"
    yield f"{ours / plain:.1f} times the plain view's {plain:,.0f} (target 3)"


def requests(table: TableKeys, count: int) -> list[bytes]:
    calls = scripts.calls(preset(str(table["rules"])), table["table"])
    return [client.post(table, call) for call in islice(calls, count)]


async def rate(port: int, tables: Sequence[TableKeys], each: int) -> float:
    """With every table posting as fast as it is answered."""
    work = [(await client.Connection.to(port), requests(t, WARM_UP + each)) for t in tables]
    await asyncio.gather(*(send(link, own[:WARM_UP]) for link, own in work))
    start = time.perf_counter()
    await asyncio.gather(*(send(link, own[WARM_UP:]) for link, own in work))
    return len(tables) * each / (time.perf_counter() - start)


async def send(connection: client.Connection, requests: list[bytes]) -> None:
    for request in requests:
        await connection.enter(request)


async def in_turns(tables: Sequence[tuple[int, TableKeys]]) -> list[float]:
    """The median entry at each port's table, in ms. They take turns, to meet the same machine."""
    work = [(await client.Connection.to(port), requests(table, 2000)) for port, table in tables]
    times: list[list[float]] = [[] for _ in tables]
    for turn in range(2000):
        for own, (socket, sent) in zip(times, work, strict=True):
            began = time.perf_counter()
            await socket.enter(sent[turn])
            own.append(1000 * (time.perf_counter() - began))
    return [statistics.median(own) for own in times]


def _pgbench(demo: house.Demo) -> float:
    url = demo.keys["database_url"]
    with psycopg.connect(url) as owner:
        owner.execute("CREATE TABLE bare (id bigserial PRIMARY KEY, body text)")
    pgbench = programs.find(None) / "pgbench"
    command = [str(pgbench), "-n", f"-c{TABLES}", "-j2", "-T10", "-f-", url]
    message = subprocess.check_output(command, input=_INSERT, text=True)
    return float(re.findall(r"tps = ([\d.]+)", message)[0])


def _baseline(demo: house.Demo, tables: Sequence[TableKeys]) -> float:
    port = house.free_port()
    flags = f"--interface=wsgi --workers=2 --blocking-threads=4 --backpressure=2048 --port={port}"
    command = ["granian", *flags.split(), "--no-log", "benchmarks.baseline_wsgi:application"]
    settings = {"DATABASE_URL": Cluster(demo.home).url(RUNTIME), "PITBOOK_SECRET_KEY": "unused"}
    with subprocess.Popen([sys.executable, "-m", *command], env=os.environ | settings) as server:
        try:
            time.sleep(5)
            return asyncio.run(rate(port, tables, 300))
        finally:
            server.terminate()
