"""What a round of five seats takes on disk, with its indexes, seals, search row and report."""

from collections.abc import Callable
from itertools import groupby

from django.db import connection
from django.utils import timezone

from benchmarks import past


def per_round(codes: list[str], rounds: int, key: Callable[[], str]) -> float:
    """The tables deal side by side, at a dealer's pace, and the jobs keep to their own."""
    from audit.core.tasks import follow
    from audit.integrity.tasks import seal
    from audit.shifts.tasks import sweep
    from tables.floor import book, states
    from tables.floor.kinds import Sender
    from tables.floor.shifts.working import ShiftClosed

    before, now = _size(), timezone.now()
    links = [link for code in codes for link in past.links(states.current(code), rounds, now, key)]
    links.sort(key=lambda link: link.record.time)
    for beat, (_, some) in enumerate(groupby(links, lambda link: link.record.time[:18])):
        past.store(some)
        seal()
        follow()
        if beat % 6 == 0:
            _size()  # as autovacuum would, once a minute
    for code in codes:
        book.enter_or_raise(code, ShiftClosed(), Sender())
    sweep()
    return (_size() - before) / (rounds * len(codes))


def _size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM audit_round")
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])
