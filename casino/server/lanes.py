"""Threads and connections for one kind of request, which no other kind can take."""

import asyncio
import logging
import queue
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from wsgiref.types import StartResponse

from django.db import connection

from casino import wsgi
from casino.database import idle
from casino.server.requests import Busy, Environ, Send, answer
from tables.api import quick

logger = logging.getLogger(__name__)

TIMEOUT = 3  # seconds in line. A tablet gives up after 4, and sends the request again.
LONGEST_LINE = 2000
BATCH = 16


class Turn:
    """A request in line."""

    def __init__(self, environ: Environ, send: Send) -> None:
        self.environ, self.send = environ, send
        self.work: Callable[[StartResponse], Iterable[bytes]] = partial(wsgi.application, environ)
        self.was_answered: bool | None = None  # until it is over
        self._claim = threading.Lock()

    def claim(self) -> bool:
        """True for whoever comes first: a thread that takes it, or its own patience running out."""
        return self._claim.acquire(blocking=False)

    def put_back(self) -> None:
        self._claim.release()

    def answer(self) -> None:
        head: list[Any] = []

        def begin(status: str, headers: list[tuple[str, str]], error: object = None) -> Any:
            head[:] = int(status[:3]), headers

        body = self.work(begin)
        try:
            answer(self.send, head[0], head[1], b"".join(body))
            self.was_answered = True
        finally:
            if hasattr(body, "close"):  # at which Django ends the request
                body.close()


class Lane:
    def __init__(self, width: int, lock_timeout: str) -> None:
        self._session = {"lock_timeout": lock_timeout, "idle_in_transaction_session_timeout": "5s"}
        self.line: queue.SimpleQueue[Turn] = queue.SimpleQueue()
        for _ in range(width):
            threading.Thread(target=self._work, daemon=True).start()

    async def serve(self, environ: Environ, send: Send) -> None:
        if self.line.qsize() > LONGEST_LINE:
            raise Busy
        turn, deadline = Turn(environ, send), time.monotonic() + TIMEOUT
        self.line.put(turn)
        # The thread sends the answer itself. To be woken by it would cost a tenth of a card.
        while turn.was_answered is None and not (time.monotonic() > deadline and turn.claim()):
            await asyncio.sleep(0.05)
        if not turn.was_answered:
            environ.clear()  # its turn stays in line until a thread is free to skip it
            raise Busy

    def _work(self) -> None:
        connection.settings_dict = connection.settings_dict | {"SESSION": self._session}
        while True:
            turns = [turn for turn in self._next() if turn.claim()]
            try:
                idle.drop_dead_connection()
                self._answer(turns)
            except Exception:
                logger.exception("A request was not answered.")
                for turn in turns:
                    turn.was_answered = bool(turn.was_answered)

    def _next(self) -> list[Turn]:
        return [self.line.get()]

    def _answer(self, turns: list[Turn]) -> None:
        for turn in turns:
            turn.answer()


class QuickLane(Lane):
    """One thread, which takes all that wait and commits them together.

    It hardly waits for a lock, and tries nothing twice. What it cannot enter goes to another lane.
    """

    def __init__(self, slower: Lane) -> None:
        self._slower = slower
        super().__init__(1, lock_timeout="20ms")

    def _next(self) -> list[Turn]:
        first = self.line.get()
        return [first, *(self.line.get() for _ in range(min(self.line.qsize(), BATCH - 1)))]

    def _answer(self, turns: list[Turn]) -> None:
        begun = [wsgi.api.begin(turn.environ) for turn in turns]
        quick.enter_together([b.response for b in begun if isinstance(b.response, quick.Pending)])
        for turn, each in zip(turns, begun, strict=True):
            turn.work = partial(wsgi.api.finish, each)
            if isinstance(each.response, quick.Pending) and each.response.outcome is None:
                turn.put_back()
                self._slower.line.put(turn)
            else:
                turn.answer()
