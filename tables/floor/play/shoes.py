"""A new shoe, its cut card, and cards that are set aside between rounds."""

from abc import abstractmethod

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack.cards import FACE_DOWN
from tables.blackjack.entries import Ruling
from tables.blackjack.notation import parse_step
from tables.blackjack.shoe import Shoe
from tables.floor import clocks, preconditions
from tables.floor.kinds import Consequence, Sender, TablePayload
from tables.floor.state import TableState
from tables.records.envelope import Data, Record, Unreadable
from tables.records.rule_sets import PostedRules
from tables.wording.steps import notation_in_words

_MOST_TYPED = 200


def has_old_shoe(state: TableState) -> bool:
    """Return whether the shoe was started under other rules than the table has been given since."""
    is_finite = state.shoe is not None and not state.setup.continuous
    return is_finite and state.has_newer_rules


def waiting_rules(state: TableState) -> PostedRules | None:
    """Return the table's new rules if the next card is still under the old ones, or None."""
    if state.open_round:
        waits = state.has_newer_rules
    else:
        waits = has_old_shoe(state) and state.shift is not None
    return state.setup.posted if waits else None


class ShoeStarted(TablePayload):
    kind = "shoe"
    is_dealing = True

    burn: bool | None = None  # None leaves it to the table's set-up
    new_cards: bool = False  # the table's cards were changed for another set
    rule_set: Data | None = None  # if it began in an outage, and the table's has changed since

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        preconditions.ready(state, but="no-shoe")
        preconditions.not_held(state, sender)
        preconditions.between_rounds(state)
        return [self.as_it_began(state, sender)]

    def as_it_began(self, state: TableState, sender: Sender) -> "ShoeStarted":
        then = clocks.as_it_happened(state, sender).setup.rule_set
        return self if then == state.setup.rule_set else replace(self, rule_set=then)

    def effect(self, state: TableState, record: Record) -> TableState:
        return self.shuffled(state)._replace(moved_on=record.time)

    def shuffled(self, state: TableState) -> TableState:
        own = self.rule_set and PostedRules.parse(self.rule_set, state.setup.decimals)
        return state._replace(
            shoe=Shoe(),
            posted=own or state.setup.posted,
            on_felt=False,
            previous_on_felt=False,
            carried=None,
            cut=False,
            tags=(),
            burn_due=state.setup.burns if self.burn is None else self.burn,
        )

    def sentence(self) -> str:
        return _("New shoe, with new cards") if self.new_cards else _("New shoe")


class Source(msgspec.Struct, kw_only=True, omit_defaults=True):
    """How the face of a card became known."""

    read: bool = False  # a reader gave it
    raw: str | None = None  # the reader's own code
    tag: str | None = None  # that code in its one spelling, if no other physical card has it
    typed: bool = False  # by hand, though the table has a reader


class FromTheShoe(Source, TablePayload):
    """A kind of event that may name a card."""

    is_dealing = True

    def with_tag(self, state: TableState) -> TableState:
        return state._replace(tags=(*state.tags, self.tag)) if self.tag else state

    def noted(self, state: TableState, card: str | None) -> TableState:
        """Return the state with its list of typed cards updated, for a reader that sends them late.

        A card that the reader could not read is not listed, nor is a hole card as it is turned,
        because the reader will not send those again.
        """
        state = self.with_tag(state)
        if self.typed and card and self.raw is None and not state.hole_card_is_due:
            earlier = state.typed_earlier + (len(state.typed) == _MOST_TYPED)
            typed = (*state.typed[1 - _MOST_TYPED :], card)
            return state._replace(typed=typed, typed_earlier=earlier)
        return state._replace(typed=(), typed_earlier=0) if self.read and state.typed else state

    def exception(self, record: Record) -> str | None:
        return "typed" if self.typed else None


class CutCardSeen(FromTheShoe, Consequence):
    kind = "cut"

    def effect(self, state: TableState, record: Record) -> TableState:
        return state._replace(cut=True)

    def sentence(self) -> str:
        return _("The cut card is out")


class SetAside(FromTheShoe, Consequence):
    """A card that is burned or held outside any round. Within one, that is a ruling."""

    play: str

    @abstractmethod
    def leaves_burn_due(self, state: TableState) -> bool: ...

    def effect(self, state: TableState, record: Record) -> TableState:
        ruling = parse_step(self.play, state.setup.decimals)
        if state.shoe is None or not isinstance(ruling, Ruling):
            raise Unreadable("it has no shoe to come from")
        shoe = state.shoe.copy()
        shoe.set_aside(ruling)
        state = self.noted(state, str(ruling.card or FACE_DOWN))
        burn_due = self.leaves_burn_due(state)
        return state._replace(shoe=shoe, burn_due=burn_due, call=None)

    def sentence(self) -> str:
        return notation_in_words(self.play)

    def exception(self, record: Record) -> str | None:
        return "ruling" if record.approver or record.alone else super().exception(record)

    def worth_alone(self, state: TableState) -> int:
        return 0  # no bet is down


class CardBurned(SetAside):
    kind = "burn"

    def leaves_burn_due(self, state: TableState) -> bool:
        return False


class CardHeld(SetAside):
    kind = "hold"

    def leaves_burn_due(self, state: TableState) -> bool:
        return state.burn_due
