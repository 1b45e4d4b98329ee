"""Asking the back office for a job by its name, without waiting for it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

from celery import current_app
from django.db import transaction

logger = logging.getLogger(__name__)

# A broker that hangs must not hold up a table, so one thread does all the waiting.
_sender_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="handover")
_slots = Semaphore(100)  # for waiting requests. The sweep does the work of any that do not fit.


def request(task: str, *arguments: object) -> None:
    """Send a task once the transaction has committed, since it would find nothing before."""
    transaction.on_commit(lambda: _enqueue(task, arguments))


def _enqueue(task: str, arguments: tuple[object, ...]) -> None:
    if _slots.acquire(blocking=False):
        _sender_thread.submit(_send, task, arguments)


def _send(task: str, arguments: tuple[object, ...]) -> None:
    try:
        current_app.send_task(task, args=arguments, retry=False)
    except Exception as error:
        cause = str(error).partition("\n")[0]
        logger.warning("%s waits for its next turn; the broker said: %s", task, cause)
    finally:
        _slots.release()
