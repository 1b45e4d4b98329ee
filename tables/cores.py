"""Sharing work out among the machine's cores. It needs no Django and no database."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, TypeVar

import psutil
from more_itertools import spy

Part = TypeVar("Part")
Result = TypeVar("Result")

_work: list[Callable[[Any], Any]] = []  # in a process that `each` has started


def available() -> int:
    """Return how many cores this process may use."""
    own = psutil.Process()
    return len(own.cpu_affinity()) if hasattr(own, "cpu_affinity") else os.cpu_count() or 1


def each(
    work: Callable[[Part], Result],
    parts: Iterable[Part],
    processes: int | None = None,
    ahead: int = 3,
) -> Iterator[Result]:
    """Yield `work(part)` for each part, in order, as `map` does, but use every core.

    Only `ahead` parts wait for each process, so memory does not grow with their number. The
    processes are forked: `work` may be any callable, and only parts, results and errors are
    pickled. That suits a command, and not a server, whose other threads may hold locks. A single
    part is done here.
    """
    first, parts = spy(parts, processes or available())
    if len(first) < 2 or _work:
        yield from map(work, parts)
        return
    pool = ProcessPoolExecutor(len(first), get_context("fork"), _begin, (work,))
    try:
        waiting = deque[Future[Result]]()
        for part in parts:
            waiting.append(pool.submit(_do, part))
            if len(waiting) > ahead * len(first):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(work: Callable[[Any], Any]) -> None:
    _work.append(work)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent gets it too, and stops us
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(part: object) -> Any:
    return _work[0](part)
