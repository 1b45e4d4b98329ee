"""A whole floor at dealing pace: 1,000 tablet tables, and then 100 with readers."""

import asyncio
import gc
import os
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import psutil

from benchmarks import client, house, past
from benchmarks.pace import Table, begun, deal_all, spread
from casino.demo import keys
from casino.demo.keys import TableKeys
from casino.demo.players import Call

TABLETS, READERS = 1000, 100
SECONDS = int(os.environ.get("PITBOOK_BENCH_SECONDS", "60"))  # for the tablets
LOOKS = 6  # at the memory
FOLLOWING = 0.2  # seconds between a tablet's looks at a reader's table


def run() -> Iterator[str]:
    with house.demo(TABLETS + 2 * READERS + 2, throttle=True) as demo, demo.opened():
        long, broken, *tables = demo.keys["tables"]
        past.deal(long["table"], rounds=600)
        readers = [(table, _add_reader(table)) for table in tables[TABLETS:-READERS]]
        time.sleep(15)  # for the jobs to catch up with all that
        gc.disable()

        delays, memory, cores = asyncio.run(_tablets(demo, tables[:TABLETS], long))
        yield f"{TABLETS:,} tablet tables, while a shift is reconciled: {spread(delays)}"
        yield "cores in use: " + ", ".join(f"{name} {t / SECONDS:.2f}" for name, t in cores.items())
        megabytes = ", ".join(f"{each / 1e6:.0f}" for each in memory)
        yield f"memory, MB, every {SECONDS // LOOKS} s: {megabytes}"
        delays = asyncio.run(_readers(demo, readers))
        yield f"{READERS} reader tables, followed live: {spread(delays)}"
        delays = asyncio.run(_beside_a_flood(demo, tables[-READERS:], broken))
        yield f"{READERS} tables beside a device that floods: {spread(delays)}"


def _add_reader(table: TableKeys) -> TableKeys:
    from tables.floor.house import saving
    from tables.models import Device

    device = Device(table_id=table["table"], kind="reader", name="Shoe")
    token = device.new_token()
    saving.save_device(device, None)
    return TableKeys(table=table["table"], rules=table["rules"], token=token)


async def _tablets(
    demo: house.Demo, tables: list[TableKeys], long: TableKeys
) -> tuple[list[float], list[int], Counter[str]]:
    work = await begun(demo.port, [Table(table, seconds=SECONDS) for table in tables])
    dealing, memory = asyncio.create_task(deal_all(work)), []
    services, before = _services(demo.pid), _cpu_seconds(demo.pid)
    supervisor = long | {"token": keys.member(demo.keys, "supervisor")["token"]}
    for look in range(LOOKS):
        await asyncio.sleep(SECONDS / LOOKS)
        memory.append(sum(each.memory_info().rss for each in services))
        if look == 0:
            closing = client.post(supervisor, Call("shift/close", {}))
            await (await client.Connection.to(demo.port)).enter(closing)
    delays = await dealing
    spent = _cpu_seconds(demo.pid) - before
    await asyncio.to_thread(past.require_report, long["table"])
    return delays, memory, spent


def _cpu_seconds(pid: int) -> Counter[str]:
    seconds: Any = Counter({"load generator": time.process_time()})
    for each in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            others = "web" if "granian" in each.cmdline() else "jobs"
            seconds["PostgreSQL" if each.name() == "postgres" else others] += sum(
                each.cpu_times()[:4]
            )
    return Counter(seconds)


def _services(pid: int) -> list[psutil.Process]:
    processes = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    return [each for each in processes if each.name() != "postgres"]


async def _readers(demo: house.Demo, tables: list[tuple[TableKeys, TableKeys]]) -> list[float]:
    work = await begun(demo.port, [Table(*pair) for pair in tables])
    return await deal_all(work, *(_follow(demo.port, table) for table, _ in tables))


async def _beside_a_flood(
    demo: house.Demo, tables: list[TableKeys], broken: TableKeys
) -> list[float]:
    async def flood() -> None:
        connection = await client.Connection.to(demo.port)
        while True:
            await connection.ask(client.post(broken, Call("cards", {"card": "8"})))

    return await deal_all(await begun(demo.port, [Table(table) for table in tables]), flood())


async def _follow(port: int, table: TableKeys) -> None:
    connection, etag = await client.Connection.to(port), b'""'
    await asyncio.sleep(random.uniform(0, FOLLOWING))
    while True:
        began = time.monotonic()
        answer = await connection.ask(client.get(table, etag))
        if answer.status not in (200, 304):
            raise SystemExit(f"A tablet was refused: {answer.body.decode()}")
        etag = re.findall(rb'(?i)etag: (".*?")', answer.head)[0]
        await asyncio.sleep(began + FOLLOWING - time.monotonic())
