"""Finding out whether a card could be written now, without writing one."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import Error, connection, transaction

TIMEOUT = 2  # seconds. A commit waits without end for a synchronous standby that is away.

_STEPS = """
    SET LOCAL lock_timeout = '1s';
    SET LOCAL work_mem = '64kB';
    INSERT INTO tables_event SELECT * FROM tables_event WHERE false;  -- it is not read-only
    SELECT count(*) FROM generate_series(1, 10000);  -- this spills into a file, so there is room
    SELECT pg_logical_emit_message(true, 'pitbook', '');  -- the commit has to reach the log
"""


class Probe:
    """Runs one test write at a time, on a thread and a connection of its own."""

    def __init__(self) -> None:
        self._thread, self._lock = ThreadPoolExecutor(1, "probe"), threading.Lock()
        self._latest: Future[bool] | None = None

    def can_write(self) -> bool:
        with self._lock:
            if self._latest is None or self._latest.done():
                # The first try may only find that its connection died while it lay idle.
                self._latest = self._thread.submit(lambda: _writes() or _writes())
            latest = self._latest
        try:
            return latest.result(TIMEOUT)
        except TimeoutError:
            return False


def _writes() -> bool:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(_STEPS)
    except Error:
        connection.close()
        return False
    return True


can_write = Probe().can_write
