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
        """Nothing belongs before the first place, so whatever is there has to be seen too."""
        return self.first if self.first > 1 else -_FAR, self.last


def cut(after: int, end: int) -> list[Stretch]:
    """All that follows `after`. The last is open, and there is one even if the series has ended."""
    *firsts, final = range(after + 1, max(end, after + 1) + 1, LENGTH)
    return [*(Stretch(first, first + LENGTH - 1) for first in firsts), Stretch(final)]


@contextmanager
def one_view() -> Iterator[None]:
    """Of the database. It is soon let go, so that PostgreSQL can go on vacuuming."""
    with transaction.atomic(durable=True), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield
