"""Threads and connections for one kind of request, which no other kind can take."""

import asyncio
import logging
import queue
import threading
import time
from dataclasses import dataclass
from typing import Any
from wsgiref.types import WSGIApplication

from django.db import connection
from granian.rsgi import HTTPProtocol

from casino.web.requests import Busy, Environ

logger = logging.getLogger(__name__)

PATIENCE = 3  # seconds in line. A tablet gives up after 4, and sends the request again.


@dataclass(slots=True)
class _Turn:
    environ: Environ
    client: HTTPProtocol
    deadline: float
    is_over: bool = False
    was_answered: bool = False


class Lane:
    def __init__(self, application: WSGIApplication, width: int, lock_timeout: str) -> None:
        self._application = application
        self._session = {"lock_timeout": lock_timeout, "idle_in_transaction_session_timeout": "5s"}
        self._line: queue.SimpleQueue[_Turn] = queue.SimpleQueue()
        for _ in range(width):
            threading.Thread(target=self._work, daemon=True).start()

    async def serve(self, environ: Environ, client: HTTPProtocol) -> None:
        turn = _Turn(environ, client, time.monotonic() + PATIENCE)
        self._line.put(turn)
        # The thread sends the answer itself. To be woken by it would cost a tenth of a card.
        while not turn.is_over:
            await asyncio.sleep(0.05)
        if not turn.was_answered:
            raise Busy

    def _work(self) -> None:
        connection.settings_dict = connection.settings_dict | {"SESSION": self._session}
        while True:
            turn = self._line.get()
            try:
                if time.monotonic() < turn.deadline:
                    turn.client.response_bytes(*self._answer(turn.environ))
                    turn.was_answered = True
            except Exception:
                logger.exception("A request to %r was not answered.", turn.environ["PATH_INFO"])
            turn.is_over = True

    def _answer(self, environ: Environ) -> tuple[int, list[tuple[str, str]], bytes]:
        begun: list[Any] = []

        def begin(status: str, headers: list[tuple[str, str]], error: object = None) -> Any:
            begun[:] = int(status[:3]), headers

        body = self._application(environ, begin)
        try:
            return begun[0], begun[1], b"".join(body)
        finally:
            if hasattr(body, "close"):  # at which Django ends the request
                body.close()
