"""Counting the chips in the tray."""

from collections.abc import Collection
from typing import Self

from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack.money import format_amount, parse_amount
from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.state import TableState
from tables.floor.tray.ledger import Count, Ledger, Paperwork
from tables.records.envelope import Record, Unreadable
from tables.records.payloads import Amount
from tables.wording.money import from_stored, net_from_stored, stored


class WithChips(Paperwork, kw_only=True):
    """Paperwork that may list chips. Its check adds their total."""

    chips: dict[str, int] | None = None  # how many of each value
    total: Amount | None = None
    # For a lone dealer's count: how far it lies above the record, if the record has a figure.
    off_by: Amount | None = None

    def totalled(self, state: TableState, former: Collection[str] = ()) -> Self:
        """Return this with its total. `former` lists retired chip values that are still allowed."""
        if self.chips is None:
            return self
        return replace(self, total=total_of(state, self.chips, former))

    def compared_with(self, expected: int | None, sender: Sender) -> Self:
        """Return this count with its difference from the record, if nobody witnessed it."""
        if not sender.alone or self.total is None or expected is None:
            return self
        return replace(self, off_by=stored(from_stored(self.total) - expected))

    @property
    def unwitnessed(self) -> int:
        """How far a lone count is from the record, or its whole total if the record has none."""
        return abs(net_from_stored(self.off_by or self.total or "0"))

    def count_at(self, seq: int, played: int = 0) -> Count | None:
        if self.chips is None:
            return None
        if self.total is None:
            raise Unreadable("its chips have no total")
        return Count(seq, from_stored(self.total), self.chips, played)


def total_of(state: TableState, chips: dict[str, int], former: Collection[str] = ()) -> str:
    decimals, total = state.setup.decimals, 0
    for value, count in chips.items():
        if value not in former and parse_amount(value, decimals) not in state.setup.chips.values:
            raise Refusal("no-such-chip", "The house has no chip of {value}.", value=value)
        total += parse_amount(value, decimals) * count
    if total >= 10 ** (12 + decimals):
        raise Refusal("too-many-chips", "No tray holds that many chips.")
    return format_amount(total, decimals)


class OpenTray(WithChips, kw_only=True):
    """A count of the open shift's tray, made between rounds and with no slip waiting."""

    played: Amount | None = None  # what the shift's rounds had brought the tray

    def counted(self, state: TableState, sender: Sender) -> Self:
        preconditions.between_rounds(state)
        ledger = Ledger.of(preconditions.open_shift(state))
        if waiting := ledger.waiting_slips:
            raise Refusal(
                "slip-waiting",
                "Slip {number} has to be confirmed or voided first.",
                number=waiting[0],
            )
        if self.chips is not None:
            preconditions.second_person(sender)
        played = state.hand_win + state.adjustments
        counted = replace(self.totalled(state), played=format_amount(played, state.setup.decimals))
        return counted.compared_with(ledger.expected(state.head.seq + 1, played), sender)

    def worth_alone(self, state: TableState) -> int:
        return self.unwitnessed

    @property
    def played_net(self) -> int:
        return net_from_stored(self.played or "0")


class TrayCounted(OpenTray):
    """A count in the middle of a shift."""

    kind = "count"

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        return [self.counted(state, sender)]

    def book(self, ledger: Ledger, record: Record) -> None:
        if count := self.count_at(record.seq, self.played_net):
            ledger.counts.append(count)

    def sentence(self) -> str:
        return _("Count the tray")
