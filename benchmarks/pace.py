"""Tables that deal at a steady pace, and send what a tablet or a reader sends."""

import asyncio
import random
import re
import statistics
import time
from collections.abc import Coroutine
from datetime import UTC, datetime
from itertools import islice

from benchmarks import client, scripts
from casino.demo.keys import TableKeys
from casino.demo.players import Call
from tables.blackjack.presets import preset

PACE = 2  # seconds between a table's entries
_POSITION = re.compile(rb"pitbook-position: (\S+) (\d+)", re.IGNORECASE)


class Table:
    def __init__(
        self, tablet: TableKeys, reader: TableKeys | None = None, seconds: int = 60
    ) -> None:
        self.tablet, self.reader = tablet, reader
        self.at: dict[str, object] | None = None
        script = scripts.calls(preset(str(tablet["rules"])), tablet["table"])
        self.lead, self.calls = list(islice(script, 2)), list(islice(script, seconds // PACE))

    async def begin(self, port: int) -> None:
        """Put a shoe in and the first bets down."""
        self.connection = await client.Connection.to(port)
        for call in self.lead:
            await self.enter(call)

    async def enter(self, call: Call) -> None:
        reader = self.reader if call.route == "cards" else None
        body = call.body | {"device_time": datetime.now(UTC)}
        if self.at and not reader:
            body["at"] = self.at
        request = client.post(reader or self.tablet, call._replace(body=body))
        if position := _POSITION.search((await self.connection.enter(request)).head):
            self.at = {"round": position[1].decode(), "step": int(position[2])}

    async def deal(self, due: float) -> list[float]:
        """Each delay is from when its entry was due, so a stall counts for all that it holds up."""
        delays = []
        for call in self.calls:
            await asyncio.sleep(due - time.monotonic())
            await self.enter(call)
            delays.append(time.monotonic() - due)
            due += PACE
        return delays


async def begun(port: int, tables: list[Table]) -> list[Table]:
    for table in tables:
        await table.begin(port)
    return tables


async def deal_all(tables: list[Table], *meanwhile: Coroutine[None, None, None]) -> list[float]:
    others = [asyncio.create_task(each) for each in meanwhile]
    start = time.monotonic() + 1
    dealing = [table.deal(start + random.uniform(0, PACE)) for table in tables]
    delays = [delay for own in await asyncio.gather(*dealing) for delay in own]
    for task in others:
        if not task.cancel():
            task.result()
    return delays


def spread(delays: list[float], target: int = 50) -> str:
    marks = statistics.quantiles(delays, n=100)
    p50, p99 = 1000 * marks[49], 1000 * marks[98]
    figures = f"median {p50:.1f} ms, p99 {p99:.1f} ms (target {target})"
    return f"{len(delays):,} entries, no errors, {figures}"
