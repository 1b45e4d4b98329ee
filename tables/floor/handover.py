"""Telling the back office that a shift has closed, without waiting for it."""

import logging
from concurrent.futures import ThreadPoolExecutor

from celery import current_app

logger = logging.getLogger(__name__)

# A broker that hangs must not hold up a table, so one thread does all the waiting.
_courier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="handover")


def request_report(shift: int) -> None:
    _courier.submit(_send, shift)


def _send(shift: int) -> None:
    try:
        current_app.send_task("audit.reconcile", args=[shift], retry=False)
    except Exception as error:
        logger.warning("Shift %s waits for the sweep; the broker said: %s", shift, error)
