"""Opening, closing and changing a shift, and who is dealing."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack.money import format_amount
from tables.errors import Refusal
from tables.floor import clocks, preconditions
from tables.floor.failover import breaks
from tables.floor.kinds import Sender, Shorthand, TablePayload
from tables.floor.play.shoes import has_old_shoe
from tables.floor.shifts.gaps import GapDeclared
from tables.floor.state import TableState
from tables.floor.tray.amendments import FigureAmended
from tables.floor.tray.counts import OpenTray, WithChips
from tables.floor.tray.ledger import Ledger, neighbour
from tables.records.envelope import Data, Record
from tables.records.payloads import Amount
from tables.trail import prepared
from tables.wording.money import from_stored


class ShiftOpened(WithChips):
    """The opening of a shift. A request gives only the chips, and the check adds the rest."""

    kind = "shift-open"

    dealer: int | None = None
    training: bool = False
    left: Amount | None = None  # what the shift before closed with
    handed_on: bool = False  # the chips are that closer's, and were not counted again
    was: Amount | None = None  # that closer's total, if a new count found other chips
    follows: int | None = None  # the shift that closed in the same act
    ends_shoe: bool = False  # new rules were waiting, so the shift needs a new shoe
    shuffle_due: bool = False  # only in old events, where the dealer was merely told to shuffle
    unverified: bool = False  # its lone dealer signed in during an outage, with no valid PIN
    cash_float: Amount | None = None
    game: str | None = None  # at a counted table

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        if state.shift is not None:
            raise Refusal("shift-open", "Shift {shift} is already open.", shift=state.shift)
        opened = self.totalled(state).numbered(state).with_shoe(state, sender)
        before = neighbour(state.table, opened.shift or 0, later=False)
        if self.chips is not None:
            preconditions.second_person(sender)
        if before is None or before.closer is None:
            return [opened]
        chips, left = before.closer.chips, format_amount(before.closer.total, state.setup.decimals)
        if self.chips is None:
            opened = replace(opened, left=left, chips=chips, total=left, handed_on=True)
        else:
            opened = replace(opened, left=left, was=None if self.chips == chips else left)
        return [opened.compared_with(before.closer.total, sender)]

    def numbered(self, state: TableState) -> "ShiftOpened":
        breaks.notice()
        [(shift,)] = prepared.run("SELECT nextval('tables_shift_id')", [])
        opened = replace(self, shift=shift, dealer=state.dealer, training=state.setup.training)
        opened = replace(opened, cash_float=state.setup.cash_float, game=state.setup.game)
        return replace(opened, unverified=state.unverified)

    def with_shoe(self, state: TableState, sender: Sender) -> "ShiftOpened":
        return replace(self, ends_shoe=has_old_shoe(clocks.as_it_happened(state, sender)))

    def as_stored(self) -> Data:
        # In format 1 an opened shift states these two, even at their defaults.
        always = {"dealer": self.dealer, "training": self.training} if self.shift else {}
        return super().as_stored() | always

    def effect(self, state: TableState, record: Record) -> TableState:
        if self.ends_shoe:
            state = state._replace(shoe=None, posted=state.setup.posted)
        return state._replace(
            shift=self.shift,
            unverified=False,
            cut=state.cut or self.shuffle_due,
            current=None,
            previous=None,
            began_midway=False,
            on_felt=False,
            rounds=0,
            hand_win=0,
            adjustments=0,
        )

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.opened, ledger.opener = record, self.count_at(record.seq)
        ledger.training, ledger.handed_on = self.training, self.handed_on or self.chips is None
        ledger.cash_float, ledger.game = from_stored(self.cash_float or "0"), self.game

    def worth_alone(self, state: TableState) -> int | None:
        """Return the unconfirmed chips, or None in a change of shift, whose closer is reviewed."""
        return None if self.follows else self.unwitnessed

    def sentence(self) -> str:
        if self.was is None:
            return _("Open the shift")
        return FigureAmended("opener", was=self.was, total=self.total).sentence()

    def exception(self, record: Record) -> str | None:
        return None if self.was is None else "recount"


class ShiftClosed(OpenTray):
    kind = "shift-close"

    changes: bool = False  # the next shift opens in the same act, so the patrons stay seated
    terminal: Amount | None = None  # the card terminal's own total for this shift
    has_terminal: bool = False  # the check adds it

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        has_terminal = state.setup.terminal or self.terminal is not None
        closed = replace(self.counted(state, sender), has_terminal=has_terminal)
        if state.strays:
            raise preconditions.held()
        return [GapDeclared.since(state.suspended), closed] if state.suspended else [closed]

    def effect(self, state: TableState, record: Record) -> TableState:
        return state._replace(shift=None, call=None, seated=state.seated if self.changes else ())

    def book(self, ledger: Ledger, record: Record) -> None:
        ledger.closed, ledger.played = record, self.played_net
        ledger.closer = self.count_at(record.seq, self.played_net)
        ledger.has_terminal = self.has_terminal
        ledger.terminal = from_stored(self.terminal) if self.terminal else None

    def sentence(self) -> str:
        return _("Close the shift")


class ChangeShift(Shorthand):
    """One count closes a shift and opens the next."""

    kind = "shift-change"

    chips: dict[str, int] | None = None
    terminal: Amount | None = None

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        closed = ShiftClosed(chips=self.chips, terminal=self.terminal)
        closing = replace(closed, changes=bool(state.seated)).check(state, sender)
        opened = ShiftOpened(chips=self.chips, handed_on=True, follows=state.shift).totalled(state)
        return [
            *closing,
            replace(opened, left=opened.total).numbered(state).with_shoe(state, sender),
        ]

    def sentence(self) -> str:
        return _("Change the shift")


class DealerChanged(TablePayload):
    kind = "dealer"
    joins_open_round = True

    dealer: int | None  # None leaves the table with no dealer
    unverified: bool = False  # they signed in during an outage, with no valid PIN

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        """Allow a relief at any moment. The view has already checked the dealer's PIN."""
        if self.unverified:
            if not state.setup.lone:  # a lone dealer signs in first, and then opens the shift
                preconditions.open_shift(state)
            return [replace(self, dealer=self.dealer or state.dealer)]
        return [self]

    def effect(self, state: TableState, record: Record) -> TableState:
        is_new = self.dealer is not None and self.dealer != state.dealer
        burn_due = state.burn_due or (is_new and state.setup.burns)
        unverified = self.unverified and state.shift is None
        return state._replace(dealer=self.dealer, burn_due=burn_due, unverified=unverified)

    def sentence(self) -> str:
        return (
            _("Change of dealer, with no valid PIN") if self.unverified else _("Change of dealer")
        )

    def exception(self, record: Record) -> str | None:
        return "sign-in" if self.unverified else None
