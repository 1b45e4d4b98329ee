"""What people do with an item, and changes to the inbox's set-up."""

from django.utils.translation import gettext as _
from msgspec import Struct

from audit.models import Channel, InboxThresholds
from tables.floor.house.descriptions import RowSaved
from tables.floor.row_facts import from_columns
from tables.records.payloads import Amount, HousePayload


def subject(item: int) -> str:
    return f"item-{item}"


class ItemPayload(HousePayload):
    item: int
    about: str  # the item's kind and key, which say what it was without its row


class ItemAcknowledged(ItemPayload):
    kind = "item-acknowledged"

    def sentence(self) -> str:
        return _("Item {number} was acknowledged").format(number=self.item)


class ItemAssigned(ItemPayload):
    kind = "item-assigned"

    staff: int | None  # None leaves it with nobody

    def sentence(self) -> str:
        return _("Item {number} was assigned").format(number=self.item)


class ItemNoted(ItemPayload):
    kind = "item-noted"

    note: str

    def sentence(self) -> str:
        return _("A note was added to item {number}").format(number=self.item)


class ThresholdFacts(Struct):
    venue: int | None
    table_loss: Amount | None
    patron_win: Amount | None
    low_tray: Amount | None
    silent_minutes: int | None
    escalation_minutes: int | None


class ThresholdsSaved(RowSaved[ThresholdFacts]):
    kind, model = "inbox-thresholds", InboxThresholds

    @staticmethod
    def facts_of(row: InboxThresholds) -> ThresholdFacts:
        return from_columns(ThresholdFacts, row)


class ChannelFacts(Struct):
    """The trail says that an address changed, by its version, but never what it is."""

    staff: int
    service: str
    version: int
    is_active: bool


class ChannelSaved(RowSaved[ChannelFacts]):
    kind, model = "channel", Channel

    @staticmethod
    def facts_of(row: Channel) -> ChannelFacts:
        return from_columns(ChannelFacts, row)
