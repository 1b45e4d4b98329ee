"""Reading from a PostgreSQL standby, once it has all that the primary had when we were asked.

Whenever it has not, or fails half-way, the primary is read instead, and the log says why.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connection, connections
from prometheus_client import Counter

from tables.floor.failover import breaks
from tables.models import Lineage
from tables.trail import prepared

T = TypeVar("T")
logger = logging.getLogger(__name__)

WAIT = 2.0  # seconds for the standby to catch up
REST = 30.0  # seconds in which a process does not try it again
FALLBACKS = Counter("pitbook_standby_fallbacks", "Reads that the primary did for the standby.")

_resting_until = 0.0


class Mark(NamedTuple):
    """How far the primary had got. A place in its log means nothing in another lineage's."""

    place: str
    origin: str
    timeline: str


def exists() -> bool:
    return bool(settings.STANDBY)


def mark() -> Mark:
    [(place,)] = prepared.run("SELECT pg_current_wal_flush_lsn()::text", [])
    return Mark(place, *breaks.lineage())


def read(work: Callable[[], T], since: Mark | None = None) -> T:
    """Return what `work` gives, with Django's connection led to the standby if there is one.

    It sees all that was committed before the mark, or else before now. It must not write, and may
    be called twice. Inside a transaction it stays on the primary, to see what that has written.
    """
    global _resting_until
    if not exists() or is_in_use() or connection.in_atomic_block:
        return work()
    if time.monotonic() >= _resting_until:
        since = since or mark()
        try:
            with _connected():
                _wait_for(since)
                return work()
        except Error as error:
            _resting_until = time.monotonic() + REST
            cause = str(error).partition("\n")[0]
            logger.warning("The primary is read in place of the standby: %s", cause)
    FALLBACKS.inc()
    return work()


def is_in_use() -> bool:
    return "IS_STANDBY" in connection.settings_dict


@contextmanager
def _connected() -> Iterator[None]:
    """Put a new connection in the place of this thread's own, so that no query can miss it."""
    primary = connections[DEFAULT_DB_ALIAS]
    own = type(primary)({**primary.settings_dict, **settings.STANDBY, "IS_STANDBY": True})
    with closing(own):
        connections[DEFAULT_DB_ALIAS] = own
        try:
            yield
        finally:
            connections[DEFAULT_DB_ALIAS] = primary


def _wait_for(since: Mark) -> None:
    deadline = time.monotonic() + WAIT
    has_all = "SELECT pg_last_wal_replay_lsn() >= %s::text::pg_lsn"
    while prepared.run(has_all, [since.place]) != [(True,)]:
        if time.monotonic() > deadline:
            raise OperationalError(f"it has not caught up within {WAIT:g} seconds")
        time.sleep(0.02)
    if not Lineage.objects.filter(origin=since.origin, timeline=since.timeline).exists():
        raise OperationalError("it is not known to follow this primary")
