"""Entries a second: 16 tables, each posting as fast as it is answered."""

import asyncio
import time
from collections.abc import Iterator
from itertools import islice

from benchmarks import client, house, scripts
from tables.blackjack.presets import preset

TABLES = 16
WARM_UP = 100  # entries at each table, as is the next
MEASURED = 1000


def run() -> Iterator[str]:
    with house.demo(TABLES) as demo:
        yield f"{asyncio.run(_rate(demo)):,.0f} entries a second over {TABLES} tables"


async def _rate(demo: house.Demo) -> float:
    work = []
    for table in demo.keys["tables"]:
        calls = islice(scripts.calls(preset(table["rules"]), table["table"]), WARM_UP + MEASURED)
        work.append((await client.Connection.to(demo.port), [client.post(table, c) for c in calls]))
    await asyncio.gather(*(_send(link, requests[:WARM_UP]) for link, requests in work))
    start = time.perf_counter()
    await asyncio.gather(*(_send(link, requests[WARM_UP:]) for link, requests in work))
    return TABLES * MEASURED / (time.perf_counter() - start)


async def _send(connection: client.Connection, requests: list[bytes]) -> None:
    for request in requests:
        answer = await connection.ask(request)
        if answer.status != 201:
            raise SystemExit(f"An entry was not accepted: {answer.body.decode()}")
