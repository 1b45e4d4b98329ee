"""How far a device's clock is believed, for an entry that waited out an outage on it."""

from datetime import datetime

from tables.floor.kinds import Sender
from tables.floor.state import TableState
from tables.trail import prepared, reader


def happened(state: TableState, origin: Sender, now: datetime) -> datetime | None:
    """The device's time, moved if need be to between its last contact and now."""
    if not (origin.queued and origin.device and origin.device_time):
        return None
    earliest: datetime
    [(earliest,)] = prepared.run(
        "SELECT coalesce(last_in_step, created) FROM tables_device WHERE id = %s::int8",
        [origin.device],
    )
    # A clock that steps back must not put an entry before the one that it followed.
    last = next(reader.links(state.table, state.head.seq, state.head.seq), None)
    if last and last.record.device == origin.device:
        earliest = max(earliest, last.record.moment)
    return min(max(origin.device_time, earliest), now)
