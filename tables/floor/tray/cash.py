"""Chips that change hands outside play, and the cash that the count room finds for them."""

from collections.abc import Mapping
from itertools import pairwise

from django.utils.translation import gettext as _

from tables.blackjack.spots import MAIN, Bet
from tables.errors import Refusal
from tables.floor import book, preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.play.rounds import at_the_table
from tables.floor.state import TableState
from tables.floor.tray.ledger import CASH_OUT, Ledger, Move, Paperwork, shift_of
from tables.models import Event, Policy
from tables.records.envelope import Record
from tables.records.payloads import Amount
from tables.wording.money import from_stored, text_money


def require_credit() -> None:
    if Policy.objects.get().no_credit:
        raise Refusal("no-credit", "The house gives no credit.")


class BoughtIn(Paperwork):
    kind = "buy-in"
    handles_chips = True

    amount: Amount
    paid_with: str = "buy-in"  # one of BUY_INS, unless a script that stored it did not say
    seat: int | None = None
    spot: str = MAIN
    unchecked: bool = False  # only in old events: a marker with no number, which is up for review

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.ready_for_chips(state, sender)
        at_the_table(state, Bet(self.seat or 1, 0))
        if self.paid_with == "marker":
            require_credit()
            preconditions.numbered_marker(state)
        return [self]

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.moves[record.seq] = Move(record.seq, self.paid_with, from_stored(self.amount))

    def sentence(self) -> str:
        if self.unchecked:
            return _("A marker for {amount}").format(amount=text_money(self.amount))
        return _("Buy-in")


class ChipsCashed(Paperwork):
    """Chips that a player changed for cash from the table's own box."""

    kind = CASH_OUT
    handles_chips = True

    amount: Amount
    seat: int | None = None
    spot: str = MAIN

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.ready_for_chips(state, sender)
        at_the_table(state, Bet(self.seat or 1, 0))
        if not state.setup.cashes_chips:
            raise Refusal("no-cash-out", "This table does not cash chips.")
        return [self]

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.moves[record.seq] = Move(record.seq, CASH_OUT, from_stored(self.amount))

    def sentence(self) -> str:
        return _("Chips cashed for {amount}").format(amount=text_money(self.amount))


class DisputePaidFromTray(Paperwork):
    kind = "dispute-payment"

    dispute: int
    amount: Amount

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.open_shift(state)
        return [self]

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.moves[record.seq] = Move(record.seq, "dispute", from_stored(self.amount))

    def sentence(self) -> str:
        paid = _("{amount} paid on dispute {number}")
        return paid.format(amount=text_money(self.amount), number=self.dispute)

    def exception(self, record: Record) -> str:
        return "dispute-payment"


class DisputePaymentReturned(Paperwork):
    """Chips that came back to the open tray, or that never left the tray of the shift named."""

    kind = "dispute-payment-returned"

    dispute: int
    amount: Amount

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        shift_of(state, self.shift)
        preconditions.second_person(sender)
        return [self]

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.moves[record.seq] = Move(record.seq, "dispute", -from_stored(self.amount))

    def sentence(self) -> str:
        message = _("{amount} taken back on dispute {number}")
        return message.format(amount=text_money(self.amount), number=self.dispute)

    def exception(self, record: Record) -> str:
        return "dispute-payment"


class DropCounted(Paperwork):
    """The cash from one drop box. Each shift that shared the box gets an event of its own."""

    kind = "drop"

    shifts: list[int]
    cash: Amount

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        return _checked({state.table: [self]})[state.table]

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.cash, ledger.covers = from_stored(self.cash), self.shifts

    def sentence(self) -> str:
        return _("Enter the drop")


def enter_drops(drops: Mapping[str, list[DropCounted]], sender: Sender) -> None:
    """Enter the drops of many tables, all or none. Raise the Refusal of one that is not allowed."""
    book.enter_at_tables(drops, lambda tables: _checked({t: drops[t] for t in tables}), sender)


def _checked(drops: Mapping[str, list[DropCounted]]) -> dict[str, list[TablePayload]]:
    """Return the events that each table's drops become. Two queries serve any number of them."""
    ids = [shift for acts in drops.values() for act in acts for shift in act.shifts]
    own = Event.objects.filter(shift__in=ids, kind__in=("shift-close", DropCounted.kind))
    facts = set(own.values_list("shift", "kind"))
    span = min(ids, default=0), max(ids, default=0)
    opens = Event.objects.filter(kind="shift-open", stream__in=drops, shift__range=span)
    opened = opens.order_by("stream", "shift").values_list("stream", "shift")
    places = {shift: place for place, shift in enumerate(opened)}
    events: dict[str, list[TablePayload]] = {table: [] for table in drops}
    for table, act in ((code, act) for code, acts in drops.items() for act in acts):
        shifts = sorted(set(act.shifts))
        for shift in shifts:
            if (table, shift) not in places:
                raise Refusal("no-such-shift", "This table has had no shift {shift}.", shift=shift)
            if (shift, "shift-close") not in facts:
                raise Refusal("shift-open", "Shift {shift} is still open.", shift=shift)
            if (shift, DropCounted.kind) in facts:
                raise Refusal(
                    "drop-counted", "Shift {shift} has its drop. Amend it instead.", shift=shift
                )
            facts.add((shift, DropCounted.kind))
        if any(places[table, a] + 1 != places[table, b] for a, b in pairwise(shifts)):
            raise Refusal("not-consecutive", "One drop box covers shifts that follow each other.")
        events[table] += [DropCounted(shifts, act.cash, shift=shift) for shift in shifts]
    return events
