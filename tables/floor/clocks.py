"""Working out when an entry that was queued in an outage was made, and under what set-up."""

from datetime import datetime, timedelta

from tables.floor.kinds import Sender
from tables.floor.setup import Setup
from tables.floor.state import TableState
from tables.records.envelope import Record, moment_of
from tables.trail import prepared, reader

_LOOKED_BACK = 50  # events that are searched for a device's own entries
_COMPARED = 5  # of those entries, to find how far its clock is out
_SLACK = timedelta(seconds=5)  # a smaller error is taken for a slow link, not a wrong clock


def happened(state: TableState, sender: Sender, now: datetime) -> datetime | None:
    """Return the device's time, put right by its clock's known error.

    It is then moved, if need be, to between the device's last contact and now.
    """
    if not (sender.queued and sender.device and sender.device_time):
        return None
    earliest, before = _last_contact(sender), _timed_entries(state, sender.device)
    if before:  # a clock that steps back must not put an entry before the one that it followed
        earliest = max(earliest, before[-1].moment)
    corrected = sender.device_time + _clock_error(before)
    if earliest <= sender.device_time <= now and not earliest - _SLACK <= corrected <= now + _SLACK:
        return sender.device_time  # the clock has been set since
    return min(max(corrected, earliest), now)


def _timed_entries(state: TableState, device: int) -> list[Record]:
    """Return the device's latest entries that state its time. Within an outage, one will do."""
    for count in 1, _LOOKED_BACK:
        links = reader.links(state.table, state.head.seq - count + 1, state.head.seq)
        own = [r for link in links if (r := link.record).device == device and r.device_time]
        if own and own[-1].happened:
            return own[-1:]
    return [each for each in own if not each.happened][-_COMPARED:]


def _clock_error(entries: list[Record]) -> timedelta:
    """Return how slow a clock is, by the entry that took the least time to arrive."""
    errors = (each.moment - moment_of(each.device_time or "") for each in entries)
    error = min(errors, default=timedelta())
    return error if abs(error) > _SLACK else timedelta()


def as_it_happened(state: TableState, sender: Sender) -> TableState:
    """Return the state with the set-up that the table had when a queued entry was made."""
    return _as_of(state, sender.happened) if sender.happened else state


def as_last_heard(state: TableState, sender: Sender) -> TableState:
    """Return the state with the set-up that the device last heard of before its outage."""
    return _as_of(state, _last_contact(sender)) if sender.happened else state


def _as_of(state: TableState, moment: datetime) -> TableState:
    record = reader.setup_at(state.table, moment)
    then = Setup.parse(record.entry) if record else state.setup
    return state._replace(setup=then) if then.game == state.setup.game else state


def _last_contact(sender: Sender) -> datetime:
    contact: datetime
    [(contact,)] = prepared.run(
        "SELECT coalesce(last_in_step, created) FROM tables_device WHERE id = %s::int8",
        [sender.device],
    )
    return contact
