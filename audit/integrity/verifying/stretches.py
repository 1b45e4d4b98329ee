"""Cutting a check into stretches, each of which can be done alone, at any time and on any core."""

from typing import NamedTuple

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
