"""For an entry that waited out an outage on a device: when it was made, and under what set-up."""

from datetime import datetime

from tables.floor.kinds import Sender
from tables.floor.setup import Setup
from tables.floor.state import TableState
from tables.trail import prepared, reader


def happened(state: TableState, origin: Sender, now: datetime) -> datetime | None:
    """The device's time, moved if need be to between its last contact and now."""
    if not (origin.queued and origin.device and origin.device_time):
        return None
    earliest = _last_contact(origin)
    # A clock that steps back must not put an entry before the one that it followed.
    last = next(reader.links(state.table, state.head.seq, state.head.seq), None)
    if last and last.record.device == origin.device and last.record.device_time:
        earliest = max(earliest, last.record.moment)
    return min(max(origin.device_time, earliest), now)


def as_it_happened(state: TableState, origin: Sender) -> TableState:
    """With the set-up of that time, since a change does not reach back into what was dealt."""
    return _as_of(state, origin.happened) if origin.happened else state


def as_last_heard(state: TableState, origin: Sender) -> TableState:
    """With the set-up that the device knew of."""
    return _as_of(state, _last_contact(origin)) if origin.happened else state


def _as_of(state: TableState, moment: datetime) -> TableState:
    record = reader.setup_at(state.table, moment)
    return state._replace(setup=Setup.parse(record.entry)) if record else state


def _last_contact(origin: Sender) -> datetime:
    contact: datetime
    [(contact,)] = prepared.run(
        "SELECT coalesce(last_in_step, created) FROM tables_device WHERE id = %s::int8",
        [origin.device],
    )
    return contact
