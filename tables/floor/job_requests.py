"""Asking the back office for a job by its name, without waiting for it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

# A broker that hangs must not hold up a table, so one thread does all the waiting.
_courier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="handover")
_room = Semaphore(100)  # for requests in its line. The sweep does the work of any beyond that.


def request(task: str, *arguments: object) -> None:
    """Ask once the transaction has committed, since the job would find nothing before that."""
    transaction.on_commit(lambda: _line_up(task, arguments))


def _line_up(task: str, arguments: tuple[object, ...]) -> None:
    if _room.acquire(blocking=False):
        _courier.submit(_send, task, arguments)


def _send(task: str, arguments: tuple[object, ...]) -> None:
    try:
        current_app.send_task(task, args=arguments, retry=False)
    except Exception as error:
        cause = str(error).partition("\n")[0]
        logger.warning("%s waits for its next turn; the broker said: %s", task, cause)
    finally:
        _room.release()
