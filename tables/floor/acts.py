"""What is asked of a table, and by whom."""

from datetime import datetime
from typing import NamedTuple

from tables.trail.records import Data


class Act(NamedTuple):
    """The kind and the entry of the event that it will be, if it is accepted."""

    kind: str
    entry: Data


class Origin(NamedTuple):
    staff: int | None = None  # None is whoever is dealing
    device: int | None = None
    device_time: datetime | None = None
    at: Data | None = None  # where the sender believes play to be: parts of a Position
    key: str | None = None
    request: bytes = b""  # what a repeat under the same key must match; never holds a secret
    approver: int | None = None
    reason: str | None = None  # the digest of a Note
    asks: bool = False  # call a supervisor to approve this, and do not do it yet
    call: int | None = None  # the call in which it was approved
    token: str | None = None  # the digest of a device's, if it was taken on trust
    muted: bool = False  # it has had so many refusals that no more are recorded
    waited: float = 0  # seconds that a reader's card spent in its spool
