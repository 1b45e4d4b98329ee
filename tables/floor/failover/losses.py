"""A device's report that the server lacks entries that it had acknowledged."""

from collections.abc import Iterable
from datetime import datetime

from django.utils.translation import gettext as _

from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState
from tables.models import Event
from tables.records.envelope import Record
from tables.trail import reader


class LossReported(TablePayload):
    kind = "loss"

    seen: int  # the last event that the device was told of
    entries: int  # how many of its own are gone. It sends them again.

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        return [self]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def sentence(self) -> str:
        message = _("The server had lost entries. From this device: {count}.")
        return message.format(count=self.entries)

    def exception(self, record: Record) -> str:
        return "loss"


def lost(table: str, keys: Iterable[str]) -> list[str]:
    return [key for key in keys if reader.with_key(table, key) is None]


def since(moment: datetime) -> list[Record]:
    events = Event.objects.filter(kind=LossReported.kind, time__gte=moment)
    return list(events.order_by("time").records())
