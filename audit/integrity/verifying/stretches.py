"""Cutting a check into stretches, each of which can be done alone, at any time and on any core."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection, transaction

LENGTH = 20_000  # events or segments
_FAR = 2**62


class Stretch(NamedTuple):
    """Places in a series that counts from 1. It is open at an end where the series has one."""

    first: int = 1
    last: int = _FAR

    @property
    def bounds(self) -> tuple[int, int]:
        """Return the seqs to read.

        The first stretch also covers any row that is numbered under 1.
        """
        return self.first if self.first > 1 else -_FAR, self.last


def cut(after: int, end: int) -> list[Stretch]:
    """Cut all that follows `after` into stretches. There is at least one, and the last is open."""
    *firsts, final = range(after + 1, max(end, after + 1) + 1, LENGTH)
    return [*(Stretch(first, first + LENGTH - 1) for first in firsts), Stretch(final)]


@contextmanager
def one_view() -> Iterator[None]:
    """Read from one snapshot of the database. Keep it short, since it holds up vacuuming."""
    with transaction.atomic(durable=True), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
