"""Recording that the tablet's forecast showed other payouts than the server worked out."""

from collections import Counter

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.mistakes.round_changes import state_to_change
from tables.floor.state import TableState
from tables.records.envelope import Record
from tables.records.payloads import Amount
from tables.wording.money import net_from_stored, signed_text, stored


class ShownNet(msgspec.Struct, omit_defaults=True):
    """A seat's result, from the player's side."""

    seat: int
    shown: Amount
    due: Amount = "0"  # the check adds it

    @property
    def difference(self) -> int:
        return abs(net_from_stored(self.shown) - net_from_stored(self.due))


class ForecastDisagreed(TablePayload):
    """A wrong forecast. It moves no money: if the dealer paid by it, that is a mispay to record."""

    kind = "disagreement"
    is_dealing = True

    round: str
    seats: list[ShownNet]

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        due = Counter(preconditions.last_round(state_to_change(state, self.round)).round.nets())
        seats = (replace(each, due=stored(due[each.seat])) for each in self.seats)
        if differing := [each for each in seats if each.difference]:
            return [replace(self, seats=differing)]
        raise Refusal("no-difference", "The server pays just what was shown.")

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def is_about_round(self, after: TableState) -> bool:
        return after.current is not None and after.current.id == self.round

    def sentence(self) -> str:
        message = _("Seat {seat} was shown {shown}, and is due {due}")
        return "; ".join(
            message.format(seat=each.seat, shown=signed_text(each.shown), due=signed_text(each.due))
            for each in self.seats
        )

    def exception(self, record: Record) -> str:
        return "disagreement"
