"""Cards at one table and fills at another, timed while the back office does something."""

import asyncio
import statistics
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from benchmarks import client, house, scripts
from tables.blackjack.presets import preset

CARDS, FILLS = 0.02, 0.1  # seconds from one to the next
TRIES = 10
DEALT, FILLED = "BJ3", "BJ4"
_FILL = {"type": "fill", "chips": {"100": 1}}


class Tables:
    def __init__(self, demo: house.Demo) -> None:
        table = next(each for each in demo.keys["tables"] if each["table"] == DEALT)
        calls = scripts.calls(preset(str(table["rules"])), "meanwhile")
        self._requests = (client.post(table, call) for call in calls)
        self._port, self._supervisor = demo.port, demo.api("supervisor")
        self._fill()  # the first is slow for reasons of its own

    def beside(self, work: Callable[[], object]) -> tuple[float, str]:
        """Return the seconds that some work takes, and say how long cards and fills took."""
        done = threading.Event()

        def fill() -> list[float]:
            return [self._fill(), *(self._fill() for _ in iter(partial(done.wait, FILLS), True))]

        with ThreadPoolExecutor(2) as pool:
            dealing, filling = pool.submit(asyncio.run, self._deal(done)), pool.submit(fill)
            began = time.perf_counter()
            try:
                work()
                seconds = time.perf_counter() - began
            finally:
                done.set()
        return seconds, "; ".join(
            f"{name} {1000 * statistics.median(each):.0f} ms, the slowest {1000 * max(each):.0f}"
            for name, each in (("a card", dealing.result()), ("a fill", filling.result()))
        )

    async def _deal(self, done: threading.Event) -> list[float]:
        delays, connection = list[float](), await client.Connection.to(self._port)
        while not (delays and done.wait(CARDS)):
            request, began = next(self._requests), time.perf_counter()
            await connection.enter(request)
            delays.append(time.perf_counter() - began)
        connection.writer.close()
        return delays

    def _fill(self) -> float:
        """Return a fill's seconds. Like a tablet, it asks again if the server is busy."""
        began = time.perf_counter()
        for _ in range(TRIES):
            answer = self._supervisor.post(f"tables/{FILLED}/slips/", json=_FILL)
            if answer.status_code != 503:
                break
        answer.raise_for_status()
        return time.perf_counter() - began
