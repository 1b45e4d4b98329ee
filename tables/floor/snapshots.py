"""The two kinds of event that a fold can begin from: a table's set-up, and a carry."""

from typing import Self

import msgspec
from django.utils.translation import gettext as _

from tables.blackjack.money import format_amount, parse_net
from tables.blackjack.shoe import Shoe
from tables.errors import Refusal
from tables.floor.hours import VenueTerms
from tables.floor.kinds import Consequence, Sender, TablePayload
from tables.floor.setup import Setup, SetupFacts, StoredChip, TableFacts, posted_rules
from tables.floor.state import Seated, Stray, TableState
from tables.models import Chip, Table
from tables.records.envelope import Data, Head, Record
from tables.records.payloads import Amount
from tables.wording.money import stored

# The most events that a cold start reads, give or take a round.
CARRY_EVERY = 500


class TableSetUp(SetupFacts, TablePayload):
    """A stream's first event, and each later change of the table's rules, limits or equipment."""

    kind = "setup"

    @classmethod
    def of_table(cls, table: Table) -> Self:
        chips = [StoredChip(stored(c.value), c.colour) for c in Chip.objects.filter(in_use=True)]
        terms = VenueTerms.of(table.venue) if table.venue else None
        return cls(**msgspec.structs.asdict(TableFacts.of_row(table)), chips=chips, terms=terms)

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        """Allow any change but that of the game in a shift. New rules wait for a shoe."""
        if refusal := game_is_fixed(state, self.game):
            raise refusal
        return [self]

    def effect(self, state: TableState, record: Record) -> TableState:
        setup = Setup.parse(record.entry)
        if setup.game == state.setup.game:
            return state._replace(setup=setup)
        # Nothing of the old game is left, such as its shoe. Only the dealer stays.
        fresh = TableState(state.table, state.head, setup, setup.posted)
        return fresh._replace(dealer=state.dealer, unverified=state.unverified)

    def sentence(self) -> str:
        return _("Rules, limits or equipment changed")

    def exception(self, record: Record) -> str:
        return "setup"


def game_is_fixed(state: TableState, game: str | None) -> Refusal | None:
    """Return the refusal of a change to this game, if the table is in a shift of another."""
    if state.shift is None or game == state.setup.game:
        return None
    return Refusal(
        "shift-open",
        "Close shift {shift} first. A table changes its kind or its game between shifts.",
        shift=state.shift,
    )


class StoredShoe(msgspec.Struct):
    dealt: int
    seen: dict[str, int]
    held: str | None


class StoredStray(msgspec.Struct):
    seq: int
    play: str | None
    raw: str | None
    cause: str
    kept: bool


class StoredSeated(msgspec.Struct, omit_defaults=True):
    seat: int
    spot: str
    patron_id: int
    excluded: bool = False


class StateCarried(Consequence):
    """A copy of the table's state as a round begins, so that a fold can start from here."""

    kind = "carry"

    setup: Data
    rule_set: Data | None  # in force
    shift: int | None
    dealer: int | None
    shoe: StoredShoe | None
    cut: bool
    strays: list[StoredStray] | None  # None only where `hiding` has masked them
    rounds: int
    adjustments: Amount
    hand_win: Amount
    typed: list[str] = []
    seated: list[StoredSeated] = []
    typed_earlier: int = 0
    tags: list[str] = []

    @classmethod
    def of_state(cls, state: TableState) -> Self:
        shoe, decimals = state.shoe, state.setup.decimals
        return cls(
            setup=state.setup.data,
            rule_set=state.posted.data if state.posted else None,
            shift=state.shift,
            dealer=state.dealer,
            shoe=StoredShoe(shoe.dealt, shoe.seen, shoe.held) if shoe else None,
            cut=state.cut,
            strays=[StoredStray(s.seq, s.play, s.raw, s.cause, s.kept) for s in state.strays],
            rounds=state.rounds,
            adjustments=format_amount(state.adjustments, decimals),
            hand_win=format_amount(state.hand_win, decimals),
            typed=list(state.typed),
            tags=list(state.tags),
            typed_earlier=state.typed_earlier,
            seated=[StoredSeated(*each) for each in state.seated],
        )

    def as_state(self, table: str, head: Head) -> TableState:
        setup, shoe = Setup.parse(self.setup), self.shoe
        return TableState(
            table,
            head,
            setup,
            posted_rules(self.rule_set, setup.decimals),
            shift=self.shift,
            dealer=self.dealer,
            shoe=Shoe(shoe.dealt, shoe.seen, shoe.held) if shoe else None,
            cut=self.cut,
            strays=tuple(Stray(s.seq, s.play, s.raw, s.cause, s.kept) for s in self.strays or ()),
            rounds=self.rounds,
            hand_win=parse_net(self.hand_win, setup.decimals),
            adjustments=parse_net(self.adjustments, setup.decimals),
            carried=head.seq,
            began_midway=self.rounds > 0,
            typed=tuple(self.typed),
            tags=tuple(self.tags),
            typed_earlier=self.typed_earlier,
            seated=tuple(Seated(s.seat, s.spot, s.patron_id, s.excluded) for s in self.seated),
        )

    def effect(self, state: TableState, record: Record) -> TableState:
        # An older carry lacks the typed cards. They are taken from it all the same, so that a fold
        # through this event and a fold that begins at it agree.
        return state._replace(
            carried=record.seq, typed=tuple(self.typed), typed_earlier=self.typed_earlier
        )

    def sentence(self) -> str:
        return _("The table's state is carried forward")


def carry_if_due(state: TableState) -> list[TablePayload]:
    """Return a carry for a new round to write before itself, if one is due.

    A carry comes with a round and not with its shoe. Until then the last round is still shown, and
    a fold that began at the carry would not know it.
    """
    is_due = state.carried is None or state.head.seq - state.carried >= CARRY_EVERY
    return [StateCarried.of_state(state)] if is_due else []


def carry_if_overdue(state: TableState) -> list[TablePayload]:
    """Return a carry for any act to write before itself, at a table that has no rounds to do it."""
    is_due = state.head.seq - (state.carried or 0) >= CARRY_EVERY
    can_be_carried = state.shift and not (state.suspended or state.call)
    return [StateCarried.of_state(state)] if is_due and can_be_carried else []
