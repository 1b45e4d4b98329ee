"""What is asked of a table, and by whom."""

from datetime import datetime
from typing import NamedTuple

from tables.floor.state import Position
from tables.trail.records import Data


class Act(NamedTuple):
    """The kind and the entry of the event that it will be, if it is accepted."""

    kind: str
    entry: Data


class Origin(NamedTuple):
    staff: int | None = None  # None is whoever is dealing
    device: int | None = None
    device_time: datetime | None = None
    at: Position | None = None  # where the sender believes play to be
    key: str | None = None
    request: bytes = b""  # what a repeat under the same key must match; never holds a secret
