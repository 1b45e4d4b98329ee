"""Holding a GET of a table's state until that changes, for a client that sends `Prefer: wait=2`.

A held request has no thread. One thread in each process reads the heads of all the tables that are
waited for, in one query. So it sees what any process or host has written, and a card does nothing
to announce itself.
"""

import asyncio
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db import Error, connection
from django.utils import timezone

from casino.server.requests import Environ
from tables.api import headers
from tables.records.envelope import Head
from tables.trail import reader

LONGEST = 10  # seconds
MAX_HELD = 1000  # any more are answered at once
IN_PLAY, IDLE = 0.015, 0.25  # seconds between looks at a table
IDLE_AFTER = timedelta(minutes=2)
_STATE = re.compile(r"/api/v1/tables/([\w-]{1,40})/", re.ASCII)
_WAIT = re.compile(r"\bwait=([0-9]{1,9})")


@dataclass(eq=False)
class _Held:
    table: str
    known: Head
    release: Callable[[], object]
    is_idle: bool = False


class Holder:
    def __init__(self) -> None:
        self._held: set[_Held] = set()
        self._arrived = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    async def hold(self, environ: Environ) -> None:
        """Return when the table has moved on from the request's ETag, or its wait is over.

        The view checks the token afterwards. Only someone who has seen the state knows its ETag.
        """
        path, wait = _STATE.fullmatch(environ["PATH_INFO"]), _WAIT.search(environ["HTTP_PREFER"])
        known = headers.head_in(environ.get("HTTP_IF_NONE_MATCH", ""))
        if not (path and wait and known) or len(self._held) >= MAX_HELD:
            return
        moved, loop = asyncio.Event(), asyncio.get_running_loop()
        held = _Held(path[1], known, partial(loop.call_soon_threadsafe, moved.set))
        self._held.add(held)
        self._arrived.set()
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(moved.wait(), min(int(wait[1]), LONGEST))
        finally:
            self._held.discard(held)

    def _watch(self) -> None:
        idle_due = 0.0
        while True:
            self._arrived.clear()
            if all(each.is_idle for each in self._held.copy()):
                self._arrived.wait(idle_due - time.monotonic() if self._held else None)
            if with_idle := time.monotonic() >= idle_due:
                idle_due = time.monotonic() + IDLE
            if due := [each for each in self._held.copy() if with_idle or not each.is_idle]:
                self._look_at(due)
                time.sleep(IN_PLAY)

    def _look_at(self, due: list[_Held]) -> None:
        try:
            ends = reader.ends({each.table for each in due})
        except Error:  # all are released, and the view tells them what is wrong
            connection.close()
            ends = {}
        quiet_since = timezone.now() - IDLE_AFTER
        for each in due:
            head, when = ends.get(each.table, (Head(), quiet_since))
            if head.seq == each.known.seq and head.hash.startswith(each.known.hash):
                each.is_idle = when <= quiet_since
            else:
                self._held.discard(each)
                each.release()
