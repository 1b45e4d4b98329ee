"""Dealing the next card. A card that a reader gives has left the shoe, so it is always recorded.

A reader and a tablet reach the server by different links, either of which may be late. So a
reader's card is dealt only if nothing else can belong in its place. Any other is stored as a
stray card, and waits until someone says what became of it.
"""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack.cards import FACE_DOWN, Card, parse_card
from tables.blackjack.entries import Action
from tables.blackjack.felt import TURNING, Stage
from tables.blackjack.prompts import next_of
from tables.blackjack.round import Round
from tables.errors import Refusal
from tables.floor import preconditions
from tables.floor.kinds import Consequence, Sender, TablePayload
from tables.floor.play import owed
from tables.floor.play.rounds import ActionTaken, RoundPayload, open_round
from tables.floor.play.shoes import CardBurned, CutCardSeen, FromTheShoe
from tables.floor.state import Stray, TableState
from tables.models.code_map import CUT
from tables.records.envelope import Record, moment_of
from tables.records.rounds import RecordedRound
from tables.wording.steps import notation_in_words

MAX_STRAYS = 100
MAX_WAIT_FOR_A_HIT = 30  # seconds
IN_LINE = "in-line"  # the cause of a stray that only waits for the tablet to confirm it
# The causes of a stray that may have been entered already.
_MAYBE_NOT_NEW = ("late", "hole-card-first", "repeat")
_STAND = Action("stand")


class CardDealt(FromTheShoe, RoundPayload):
    kind = "card"
    handles_chips = True

    play: str | None  # None, for a code that is not in the map, never gets past the check
    face_down: bool = False

    def check(self, state: TableState, sender: Sender) -> list[TablePayload]:
        if self.play == CUT:
            preconditions.open_shift(state)
            return [CutCardSeen(read=self.read, raw=self.raw)]
        if not self.read:
            if state.strays and not (state.hole_card_is_due or sender.ahead):
                raise preconditions.held()
            if state.setup.reads and not sender.again and self._may_have_been_read(state):
                raise Refusal("read-already", "The reader has just given a card like this one.")
            return replace(self, typed=state.setup.reads).with_stands(state)
        if self.tag and state.tags[-1:] == (self.tag,):
            return [TagReadAgain()]
        try:
            return self._from_reader(state, sender)
        except Refusal as refusal:
            if state.shift is None or state.suspended or len(state.strays) >= MAX_STRAYS:
                raise
            return [StrayRead(self.play, refusal.code, read=True, raw=self.raw, tag=self.tag)]

    def _from_reader(self, state: TableState, sender: Sender) -> list[TablePayload]:
        if self.play is None:
            raise Refusal("unreadable", "The reader's code is not in the table's code map.")
        if sender.repeat:
            raise Refusal("repeat", "The reader may have read one card twice.")
        if self.tag in state.tags:
            raise Refusal("card-exhausted", "That very card has left the shoe already.")
        # This finds a card that the dealer passed over without typing it, which order alone cannot.
        if sender.read_after and state.moved_on and moment_of(state.moved_on) > sender.read_after:
            raise Refusal("late", "Play has moved on since the reader saw this card.")
        if owed.is_owed_any(state):
            raise Refusal("after-typing", "The card may be one that was typed.")
        if any(stray.cause != IN_LINE for stray in state.strays):
            raise preconditions.held()
        events = [] if state.strays else self.as_the_next(state)
        if state.strays or (state.confirms_hits and _offers_a_choice(state)):
            raise Refusal(IN_LINE, "The card waits for the tablet.")
        if sender.waited > MAX_WAIT_FOR_A_HIT and _offers_a_choice(state):
            raise Refusal("late", "The card came too late to be taken for a hit.")
        return events

    def as_the_next(self, state: TableState) -> list[TablePayload]:
        """Return the events that deal a reader's card now. Raise Refusal if it cannot be dealt."""
        events = self.with_stands(state)
        if recorded := state.open_round:
            round = after_stands(recorded, len(events) - 1)
            not_the_hole_card(round, recorded)
            if refusal := round.objection(parse_card(self.play or "")):
                raise refusal
        return events

    def _may_have_been_read(self, state: TableState) -> bool:
        """Return whether this typed card has the rank of one that the reader has just given."""
        recorded = state.open_round if state.burn_due else state.current
        if recorded is None or not recorded.read or not self.play:
            return False
        round, shown = recorded.round, list[object]()
        if recorded.step in recorded.read and recorded.step != round.hole_mark:
            shown.append(round.entries[-1])
        if round.hole_mark in recorded.read and len(round.felt.dealer) > 1:
            shown.append(round.felt.dealer[1])
        return any(isinstance(card, Card) and card.rank == self.play[0] for card in shown)

    def with_stands(self, state: TableState) -> list[TablePayload]:
        """Return this card's event, after those of any stands that the card implies."""
        placed = self.in_its_place(state)
        if not (state.setup.implied_stands and state.open_round):
            return [placed]
        round, stands = state.open_round.round.copy(), list[TablePayload]()
        while stands_unless_hit(round):
            round.play(_STAND)
            stands.append(ActionTaken(_STAND.name, implied=True))
        return [*stands, placed]

    def in_its_place(self, state: TableState) -> "CardDealt | CardBurned":
        """Return this card as what is due next: a burn, the hole card, or a card dealt face up."""
        preconditions.ready(state)
        if state.burn_due and not state.open_round:
            play = "burn" if self.play == str(FACE_DOWN) else f"burn={self.play}"
            return CardBurned(play, read=self.read, raw=self.raw, tag=self.tag, typed=self.typed)
        return replace(self, face_down=True) if open_round(state).wants_hole_card else self

    def effect(self, state: TableState, record: Record) -> TableState:
        return super().effect(self.noted(state, self.play), record)

    def sentence(self) -> str:
        if self.play == CUT:
            return CutCardSeen().sentence()
        return notation_in_words(self.play) if self.play else _("A card that could not be read")


def stands_unless_hit(round: Round) -> bool:
    """Return whether the hand in turn has hard 17 or more and may stand, which is implied."""
    felt = round.felt
    hand = felt.hands[felt.turn]
    is_hard_17 = felt.stage is Stage.DECISION and hand.total >= 17 and not hand.soft
    return is_hard_17 and not round.objection(_STAND)


def after_stands(recorded: RecordedRound, count: int) -> Round:
    after = recorded.round.copy() if count else recorded.round
    for _stand in range(count):
        after.play(_STAND)
    return after


def _offers_a_choice(state: TableState) -> bool:
    """Return whether a decision could come here in place of a card."""
    return state.open_round is not None and bool(next_of(state.open_round.round).actions)


def not_the_hole_card(round: Round, recorded: RecordedRound) -> None:
    """Refuse a reader's card while a hole card that was typed face down is due to be turned.

    That hole card left the shoe long ago, so the reader's next card cannot be it.
    """
    if round.felt.stage in TURNING and round.hole_mark not in recorded.read:
        raise Refusal("hole-card-first", "The hole card has to be entered first.")


class TagReadAgain(Consequence):
    """The reader gave the tag that it had just given, so that card is still lying on it."""

    kind = "repeat"

    def effect(self, state: TableState, record: Record) -> TableState:
        return state

    def sentence(self) -> str:
        return _("The reader read the same card again")


class StrayRead(FromTheShoe, Consequence):
    """A reader's card that cannot be dealt as things stand. It holds the table."""

    kind = "stray"
    joins_open_round = True

    play: str | None
    cause: str  # the code of the refusal that it would have been

    def effect(self, state: TableState, record: Record) -> TableState:
        stray = Stray(record.seq, self.play, self.raw, self.cause)
        return self.with_tag(state)._replace(strays=(*state.strays, stray))

    def sentence(self) -> str:
        if self.cause == IN_LINE:
            return _("The reader gave a card")
        return _("A reader's card holds the table")

    def refusal(self) -> Refusal | None:
        if self.cause == IN_LINE:
            return None
        return Refusal("card-held", "The card is on record. Say what became of it.")


def is_new(state: TableState) -> bool:
    """Return whether the first stray card is certainly not one that was typed or passed over."""
    stray = state.strays[0]
    return not owed.is_owed_any(state) and (stray.kept or stray.cause not in _MAYBE_NOT_NEW)


def follows(state: TableState) -> bool:
    """Return whether a tablet with no taps left to send may deal the first stray card unasked."""
    stray = state.strays[0]
    if stray.play is None or not is_new(state) or state.hole_card_is_due:
        return False
    try:
        CardDealt(stray.play, read=True).as_the_next(state)
    except Refusal:
        return False
    # The dealer kept it because something came first, and only they know how much.
    return not _offers_a_choice(state) if stray.kept else state.confirms_hits
