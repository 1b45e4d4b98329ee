"""Issuing and repaying numbered markers. A table's event and the house's commit together."""

import sys
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tables.errors import Refusal
from tables.floor import book, preconditions, states
from tables.floor.failover import breaks
from tables.floor.kinds import Sender, TablePayload
from tables.floor.patrons import credit
from tables.floor.patrons.credit import Marker, MarkerNumbered, MarkerUpdated, StepName
from tables.floor.state import TableState
from tables.floor.tray.cash import require_credit
from tables.floor.tray.ledger import CASH_REPAYMENT, Ledger, Move, Paperwork
from tables.models import Patron
from tables.records.envelope import Record
from tables.records.payloads import Amount
from tables.trail import writer
from tables.wording.money import amount_of, from_stored, stored, text_money


class MarkerIssued(Paperwork):
    kind = "marker"

    number: int
    patron_id: int
    amount: Amount

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.ready_for_chips(state, sender)
        _check_table_and_sender(state, sender)
        require_credit()
        patron, amount = Patron.objects.get(pk=self.patron_id).person, from_stored(self.amount)
        if patron.is_excluded(sender.received or timezone.now()):
            raise preconditions.turned_away()
        if not patron.name:
            raise Refusal("no-name", "Only a patron with a name gets a marker.")
        if amount + sum(each.owed for each in credit.of(patron)) > (patron.credit_limit or 0):
            raise Refusal("over-credit", "That would go over this patron's credit limit.")
        ledger = Ledger.of(preconditions.open_shift(state))
        tray = ledger.expected(sys.maxsize, state.hand_win + state.adjustments)
        if tray is not None and amount > tray:  # it does not say how much, since counts are blind
            raise Refusal("over-tray", "The tray does not hold that much.")
        return [self]

    def book(self, ledger: Ledger, record: Record) -> None:
        amount = from_stored(self.amount)
        ledger.moves[record.seq] = Move(record.seq, "marker", amount, self.number)

    def sentence(self) -> str:
        return credit.sentence("issued", self.number, self.amount)


class MarkerRedeemed(Paperwork):
    kind = "marker-repaid"

    number: int
    amount: Amount
    in_cash: bool = False

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.open_shift(state)
        _check_table_and_sender(state, sender)
        Marker.find(self.number).check_repayment(from_stored(self.amount), at_cage=False)
        return [self]

    def book(self, ledger: Ledger, record: Record) -> None:
        kind = CASH_REPAYMENT if self.in_cash else "repayment"
        ledger.moves[record.seq] = Move(record.seq, kind, from_stored(self.amount), self.number)

    def sentence(self) -> str:
        return credit.sentence("cash" if self.in_cash else "chips", self.number, self.amount)


class MarkerRepaid(Paperwork):
    """A repayment in chips of the old markers that have no number."""

    kind = "repayment"

    amount: Amount
    unchecked: bool = False  # it goes up for review, as all do except at a training table

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.open_shift(state)
        if state.setup.training:
            return [self]
        owed = credit.owed_without_a_number()
        if owed <= 0:
            raise Refusal("marker-needed", "Give the number of the marker that is repaid.")
        if from_stored(self.amount) > owed:
            raise Refusal(
                "marker-needed",
                "Only {amount} is owed on markers that have no number.",
                amount=amount_of(owed),
            )
        return [MarkerRepaid(self.amount, unchecked=True)]

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.moves[record.seq] = Move(record.seq, "repayment", from_stored(self.amount))

    def sentence(self) -> str:
        return _("{amount} repaid on a marker").format(amount=text_money(self.amount))


class MarkerUndone(Paperwork):
    kind = "marker-undone"

    number: int
    event: int

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        """Allow it, since `undo` has made the checks."""
        return [self]

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.moves.pop(self.event, None)

    def sentence(self) -> str:
        return credit.sentence("undone", self.number)

    def exception(self, record: Record) -> str:
        return "amendment"


def _check_table_and_sender(state: TableState, sender: Sender) -> None:
    if state.setup.training:
        raise Refusal("training", "A training table has no real markers.")
    if sender.staff in (None, state.dealer):
        raise preconditions.own_act()


@transaction.atomic
def issue(
    table: str, whom: Patron | int, amount: int, sender: Sender, now: datetime | None = None
) -> book.Outcome:
    """Issue a marker to a patron, or to whoever is on a seat. A refused one takes no number."""
    writer.lock_house()
    if earlier := book.repeated(table, sender):
        return earlier
    if isinstance(whom, Patron):
        patron = whom.person.pk
    else:
        patron = preconditions.seated(states.current(table), whom).patron
    number = breaks.next_number("marker")
    outcome = book.enter(table, MarkerIssued(number, patron, stored(amount)), sender, now)
    if not outcome.refusal:
        by = Sender(sender.staff)
        book.enter_at_house(MarkerNumbered(number, patron), by, f"marker-{number}", now)
        _record_step(Marker(number, patron), "issued", amount, by, outcome.record)
    return outcome


@transaction.atomic
def repay(table: str, act: MarkerRedeemed | MarkerRepaid, sender: Sender) -> book.Outcome:
    writer.lock_house()
    if earlier := book.repeated(table, sender):
        return earlier
    outcome = book.enter(table, act, sender)
    if isinstance(act, MarkerRedeemed) and not outcome.refusal:
        marker, amount = Marker.find(act.number), from_stored(act.amount)
        by = Sender(sender.staff)
        _record_step(marker, "cash" if act.in_cash else "chips", amount, by, outcome.record)
    return outcome


@transaction.atomic
def pass_to_cage(number: int, sender: Sender) -> None:
    writer.lock_house()
    marker = Marker.find(number)
    if not marker.owed:
        raise Refusal("nothing-owed", "Nothing is owed on marker {number}.", number=number)
    marker.check_repayment(0, at_cage=False)
    _record_step(marker, "passed", marker.owed, sender)


@transaction.atomic
def repay_at_cage(number: int, amount: int, in_cash: bool, sender: Sender) -> None:
    writer.lock_house()
    marker = Marker.find(number)
    marker.check_repayment(amount, at_cage=True)
    _record_step(marker, "cash" if in_cash else "chips", amount, sender)


@transaction.atomic
def undo(number: int, steps: int, sender: Sender) -> None:
    """Take back a marker's last step. Refuse if it has other than the `steps` the sender saw."""
    writer.lock_house()
    marker = Marker.find(number)
    preconditions.second_person(sender)
    if sender.approver == sender.staff:
        raise preconditions.own_act()
    if steps != len(marker.records) or not marker.standing:
        raise Refusal("stale", "Marker {number} has changed since you saw it.", number=number)
    last = MarkerUpdated.of(marker.standing[-1])
    if last.table and last.event:
        undone = MarkerUndone(number, last.event, shift=last.shift)
        book.enter_or_raise(last.table, undone, sender._replace(key=None))
    _record_step(marker, "undone", 0, sender)


def _record_step(
    marker: Marker, step: StepName, amount: int, sender: Sender, at: Record | None = None
) -> None:
    noted = MarkerUpdated(marker.number, marker.patron_id, step, stored(amount))
    if at:
        noted.table, noted.shift, noted.event = at.stream, at.shift, at.seq
    book.enter_at_house(noted, sender, noted.subject, at.moment if at else None)
