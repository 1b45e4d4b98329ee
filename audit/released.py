"""Methods that the back office's classes had in an earlier release, reached through `moves.py`."""

from audit.admin.house import summary
from audit.exports.people import People
from audit.models import HouseEvent
from tables.records.envelope import decode


def house_event_by(self: object, event: HouseEvent) -> str:
    record = decode(bytes(event.body))
    return People([record]).name(record.by)


def house_event_what(self: object, event: HouseEvent) -> str:
    return summary(decode(bytes(event.body)))
