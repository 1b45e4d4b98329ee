"""Splitting a drop box that was entered for more shifts than it was on the table for."""

from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState
from tables.floor.tray.ledger import Ledger, Paperwork, shift_of
from tables.records.envelope import Record, Unreadable
from tables.records.payloads import Amount
from tables.wording.messages import together
from tables.wording.money import from_stored, stored, text_money


class Box(Struct):
    shifts: list[int]
    cash: Amount


def joined(shifts: list[int]) -> str:
    """Return the name of the box that these shifts share, such as "7 + 8"."""
    return " + ".join(map(str, shifts))


class BoxSplit(Paperwork):
    """The division of one entered box into the real ones. Each shift gets an event of its own."""

    kind = "box-split"

    boxes: list[Box]
    was: Amount = "0"  # the cash that was entered for them all. The check adds it

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        boxes = [Box(sorted(box.shifts), box.cash) for box in self.boxes]
        boxes.sort(key=lambda box: box.shifts)
        shifts = [shift for box in boxes for shift in box.shifts]
        found = shift_of(state, shifts[0])
        preconditions.second_person(sender)
        if len(boxes) < 2 or shifts != found.covers:
            raise Refusal(
                "not-one-box",
                "Divide all the shifts of one box, in their order, among at least two boxes.",
            )
        split = replace(self, boxes=boxes, was=stored(found.cash or 0))
        return [replace(split, shift=shift) for shift in shifts]

    def book(self, ledger: Ledger, record: Record) -> None:
        own = next((box for box in self.boxes if self.shift in box.shifts), None)
        if own is None:
            raise Unreadable("none of its boxes has its shift")
        ledger.cash, ledger.covers = from_stored(own.cash), own.shifts

    def sentence(self) -> str:
        each = together(f"{joined(box.shifts)}: {text_money(box.cash)}" for box in self.boxes)
        message = _("A box of {was} was split among its shifts. {boxes}")
        return message.format(was=text_money(self.was), boxes=each)

    def exception(self, record: Record) -> str:
        return "amendment"
