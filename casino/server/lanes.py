"""Threads and connections for one kind of request, which no other kind can take."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from queue import SimpleQueue
from typing import Any
from wsgiref.types import StartResponse

from django.db import connection

from casino import wsgi
from casino.database import idle
from casino.server.requests import Busy, Environ, Send, answer
from tables.api import quick

logger = logging.getLogger(__name__)

TIMEOUT = 3  # seconds in the queue. A tablet gives up after 4, and sends the request again.
MAX_QUEUED = 2000
BATCH = 16


class QueuedRequest:
    def __init__(self, environ: Environ, send: Send) -> None:
        self.environ, self.send = environ, send
        self.work: Callable[[StartResponse], Iterable[bytes]] = partial(wsgi.application, environ)
        self.was_answered: bool | None = None  # until it is over
        self._claim = threading.Lock()

    def claim(self) -> bool:
        """Return True to whichever comes first: a thread that takes the request, or its timeout."""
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
        self.queue: SimpleQueue[QueuedRequest] = SimpleQueue()
        for _ in range(width):
            threading.Thread(target=self._work, daemon=True).start()

    async def serve(self, environ: Environ, send: Send) -> None:
        if self.queue.qsize() > MAX_QUEUED:
            raise Busy
        request, deadline = QueuedRequest(environ, send), time.monotonic() + TIMEOUT
        self.queue.put(request)
        # The thread sends the answer itself. To be woken by it would cost a tenth of a card.
        while request.was_answered is None and not (
            time.monotonic() > deadline and request.claim()
        ):
            await asyncio.sleep(0.05)
        if not request.was_answered:
            environ.clear()  # it stays in the queue until a thread is free to skip it
            raise Busy

    def _work(self) -> None:
        connection.settings_dict = connection.settings_dict | {"SESSION": self._session}
        while True:
            requests = [request for request in self._next() if request.claim()]
            try:
                idle.drop_dead_connection()
                self._answer(requests)
            except Exception:
                logger.exception("A request was not answered.")
                for request in requests:
                    request.was_answered = bool(request.was_answered)

    def _next(self) -> list[QueuedRequest]:
        return [self.queue.get()]

    def _answer(self, requests: list[QueuedRequest]) -> None:
        for request in requests:
            request.answer()


class QuickLane(Lane):
    """One thread, which takes all the waiting cards and decisions and commits them together.

    It hardly waits for a lock, and tries nothing twice. What it cannot enter goes to another lane.
    """

    def __init__(self, slower: Lane) -> None:
        self._slower = slower
        super().__init__(1, lock_timeout="20ms")

    def _next(self) -> list[QueuedRequest]:
        first = self.queue.get()
        return [first, *(self.queue.get() for _ in range(min(self.queue.qsize(), BATCH - 1)))]

    def _answer(self, requests: list[QueuedRequest]) -> None:
        started = [wsgi.api.begin(request.environ) for request in requests]
        quick.enter_together([b.response for b in started if isinstance(b.response, quick.Pending)])
        for request, each in zip(requests, started, strict=True):
            request.work = partial(wsgi.api.finish, each)
            if isinstance(each.response, quick.Pending) and each.response.outcome is None:
                request.put_back()
                self._slower.queue.put(request)
            else:
                request.answer()
