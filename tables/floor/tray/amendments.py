"""Putting a wrong figure right, by a later event with a reason and a second person."""

from django.utils.translation import gettext_lazy
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from tables.blackjack.money import format_amount
from tables.blackjack.spots import Bet
from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Sender, TablePayload
from tables.floor.play.rounds import at_the_table
from tables.floor.state import TableState
from tables.floor.tray.counts import WithChips
from tables.floor.tray.ledger import BUY_INS, CASH_OUT, Ledger, Move, neighbour, shift_of
from tables.records.envelope import Record, Unreadable
from tables.records.payloads import Amount
from tables.wording.labels import EXCEPTIONS
from tables.wording.money import from_stored, text_money

MOVE = "entry"  # the API's and the trail's name for the figure of a buy-in or a repayment
MISSED = "buy-in"  # one that was never entered
LEFT = "left"  # the closer of the shift before. Only the amendment of that closer gives one

_SENTENCES = {
    "opener": gettext_lazy("The opener is {now}, not {was}"),
    "closer": gettext_lazy("The closer is {now}, not {was}"),
    "count": gettext_lazy("The tray holds {now}, not {was}"),
    "drop": gettext_lazy("The cash counted is {now}, not {was}"),
    "terminal": gettext_lazy("The terminal's total is {now}, not {was}"),
    MOVE: gettext_lazy("A buy-in or repayment is {now}, not {was}"),
    MISSED: gettext_lazy("A buy-in of {now} was entered late"),
    LEFT: gettext_lazy("The shift before closed with {now}, not {was}"),
}


class FigureAmended(WithChips):
    kind = "amendment"

    figure: str  # opener or closer, with `chips`; drop, terminal, MOVE or MISSED, with `amount`
    amount: Amount | None = None
    event: int | None = None  # the seq of the move
    paid_with: str | None = None
    seat: int | None = None  # of a missed buy-in
    # The check adds it. None is a figure that nobody counted.
    was: Amount | UnsetType | None = UNSET
    left: Amount | None = None  # the closer of the shift before, if that is what was amended

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        found = shift_of(state, self.shift)
        amended = self.totalled(state, found.chips_counted)
        preconditions.second_person(sender)
        at_the_table(state, Bet(self.seat or 1, 0))
        was, move = self._as_it_stands(found), found.moves.get(self.event or 0)
        if self.paid_with == "marker" and not (move and move.kind == "marker"):
            preconditions.numbered_marker(state)
        if not self._changes(found, was):
            raise Refusal("no-change", "The record says that already, so nothing was amended.")
        stated = None if was is None else format_amount(was, state.setup.decimals)
        amended = replace(amended, was=stated)
        if self.figure == "drop":
            return [replace(amended, shift=each) for each in found.covers]
        return [*amended._for_next_shift(state), amended]

    def _as_it_stands(self, ledger: Ledger) -> int | None:
        move = ledger.moves.get(self.event or 0)
        movable = BUY_INS if self.paid_with else (*BUY_INS, "repayment", CASH_OUT)
        if self.figure == "opener":
            return ledger.opener.total if ledger.opener else None
        if self.figure == "closer" and ledger.closed:
            return ledger.closer.total if ledger.closer else None
        if self.figure == "drop" and ledger.cash is not None:
            return ledger.cash
        if self.figure == "terminal" and ledger.closed:
            return ledger.terminal
        if self.figure == MOVE and move and move.marker:
            raise Refusal(
                "numbered-marker", "Take that back on marker {number}'s page.", number=move.marker
            )
        if self.figure == MOVE and move and move.kind in movable:
            return move.amount
        if self.figure == MISSED and self.amount:
            return None
        raise Refusal(
            "no-such-figure", "Shift {shift} has no such figure to amend.", shift=self.shift
        )

    def _changes(self, ledger: Ledger, was: int | None) -> bool:
        """Return whether this changes the figure. One that did not would still undo a sign-off."""
        if self.chips is not None:
            count = ledger.opener if self.figure == "opener" else ledger.closer
            return count is None or count.chips != self.chips
        move = ledger.moves.get(self.event or 0)
        if move and self.paid_with not in (None, move.kind):
            return True
        return from_stored(self.amount or "0") != (0 if self.figure == MISSED else was)

    def _for_next_shift(self, state: TableState) -> list[TablePayload]:
        """Return an event for the next shift if this amends the closer that its figures rest on."""
        is_closer = self.figure == "closer"
        after = neighbour(state.table, self.shift or 0, later=True) if is_closer else None
        if after is None or after.opened is None:
            return []
        if self.total == self.was and not after.handed_on:  # it rests on the total alone
            return []
        return [replace(self, figure=LEFT, shift=after.opened.shift, chips=None, left=self.total)]

    def book(self, ledger: Ledger, record: Record) -> None:
        if self.left:
            return  # the ledger reads that closer from its own shift
        old = ledger.moves.get(self.event or 0)
        if self.figure == "drop" and self.amount:
            ledger.cash = from_stored(self.amount)
        elif self.figure == "terminal" and self.amount:
            ledger.terminal, ledger.has_terminal = from_stored(self.amount), True
        elif self.figure == MISSED and self.amount:
            kind = self.paid_with or "cash"
            ledger.moves[record.seq] = Move(record.seq, kind, from_stored(self.amount))
        elif self.figure == MOVE and self.amount and old:
            kind = self.paid_with or old.kind
            ledger.moves[old.seq] = Move(old.seq, kind, from_stored(self.amount))
        elif self.figure == "opener" and self.chips is not None and ledger.opened:
            ledger.opener, ledger.handed_on = self.count_at(ledger.opened.seq), False
        elif self.figure == "closer" and self.chips is not None and ledger.closed:
            ledger.closer = self.count_at(ledger.closed.seq, ledger.played)
        else:
            raise Unreadable("it amends a figure that its shift does not have")

    def worth_alone(self, state: TableState) -> int | None:
        """Return the difference for a recount, which is all that a lone dealer may amend."""
        if self.figure not in ("opener", "closer"):
            return None
        return abs(from_stored(self.total or "0") - from_stored(self.was or "0"))

    def sentence(self) -> str:
        now = self.total or self.amount
        if self.was is UNSET or now is None or self.figure not in _SENTENCES:
            return str(EXCEPTIONS["amendment"])
        was = text_money(self.was) if self.was else "-"
        return str(_SENTENCES[self.figure]).format(was=was, now=text_money(now))

    def exception(self, record: Record) -> str:
        return "recount" if self.figure in ("opener", "closer", "count", LEFT) else "amendment"
