"""The next card out of the shoe. One that a reader gave has left the shoe, so it is never lost."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from tables.blackjack.cards import FACE_DOWN, parse_card
from tables.blackjack.entries import Action
from tables.blackjack.felt import TURNING, Stage
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.floor import needs
from tables.floor.kinds import Consequence, Sender, TablePayload
from tables.floor.play.rounds import ActionTaken, RoundStep, open_round
from tables.floor.play.shoes import CardBurned, CutCardSeen, FromTheShoe
from tables.floor.state import Stray, TableState
from tables.models.code_map import CUT
from tables.records.envelope import Record, moment_of
from tables.records.rounds import RecordedRound
from tables.wording.steps import notation_in_words

MAX_STRAYS = 100
LATE = 30  # seconds
_STAND = Action("stand")


class CardDealt(FromTheShoe, RoundStep):
    kind = "card"
    handles_chips = True

    play: str | None  # None, for a code that is not in the map, never gets past the check
    face_down: bool = False

    def check(self, state: TableState, origin: Sender) -> list[TablePayload]:
        if self.play == CUT:
            needs.open_shift(state)
            return [CutCardSeen(read=self.read, raw=self.raw)]
        if not self.read:
            if state.strays and not state.hole_card_is_due:
                raise needs.held()
            return replace(self, typed=state.setup.reads).with_stands(state)
        try:
            return self._from_reader(state, origin)
        except Refusal as refusal:
            if state.shift is None or state.suspended or len(state.strays) >= MAX_STRAYS:
                raise
            return [StrayRead(self.play, refusal.code, read=True, raw=self.raw)]

    def _from_reader(self, state: TableState, origin: Sender) -> list[TablePayload]:
        if self.play is None:
            raise Refusal("unreadable", "The reader's code is not in the table's code map.")
        if _play_has_moved_on(state, origin):
            raise Refusal("late", "Play has moved on since the reader saw this card.")
        if state.strays:
            raise needs.held()
        events = self.with_stands(state)
        if recorded := state.open_round:
            round = after_stands(recorded, len(events) - 1)
            not_the_hole_card(round, recorded)
            # While it waited, the dealer's decisions may have been waiting too, on the tablet.
            if recorded.round.felt.stage is Stage.DECISION and origin.waited > LATE:
                raise Refusal("late", "The card came too late to be taken for a hit.")
            if refusal := round.objection(parse_card(self.play)):
                raise refusal
        return events

    def with_stands(self, state: TableState) -> list[TablePayload]:
        """This card in its place, after any stands that the table takes for granted."""
        placed = self.in_its_place(state)
        if not (state.setup.implied_stands and state.open_round):
            return [placed]
        round, stands = state.open_round.round.copy(), list[TablePayload]()
        while stands_unless_hit(round):
            round.play(_STAND)
            stands.append(ActionTaken(_STAND.name, implied=True))
        return [*stands, placed]

    def in_its_place(self, state: TableState) -> "CardDealt | CardBurned":
        """What the next card out of the shoe is: a burn, the hole card, or one dealt face up."""
        needs.ready(state)
        if state.burn_due and not state.open_round:
            play = "burn" if self.play == str(FACE_DOWN) else f"burn={self.play}"
            return CardBurned(play, read=self.read, raw=self.raw, typed=self.typed)
        return replace(self, face_down=True) if open_round(state).wants_hole_card else self

    def effect(self, state: TableState, record: Record) -> TableState:
        return super().effect(self.noted(state, self.play), record)

    def sentence(self) -> str:
        if self.play == CUT:
            return CutCardSeen().sentence()
        return notation_in_words(self.play) if self.play else _("A card that could not be read")


def stands_unless_hit(round: Round) -> bool:
    """Whether the hand in turn is one that a table with implied stands passes by."""
    felt = round.felt
    hand = felt.hands[felt.turn]
    return felt.stage is Stage.DECISION and hand.total >= 17 and not hand.soft


def after_stands(recorded: RecordedRound, count: int) -> Round:
    after = recorded.round.copy() if count else recorded.round
    for _stand in range(count):
        after.play(_STAND)
    return after


def _play_has_moved_on(state: TableState, origin: Sender) -> bool:
    """Whether anything was entered at the table while this card waited in its reader."""
    if origin.waited < 1 or state.moved_on is None or origin.received is None:
        return False
    since = (origin.received - moment_of(state.moved_on)).total_seconds()
    return since < origin.waited + 0.5  # the reader rounds its wait to whole seconds


def not_the_hole_card(round: Round, recorded: RecordedRound) -> None:
    """A hole card that was typed face down left the shoe long before the reader's next card."""
    if round.felt.stage in TURNING and round.hole_mark not in recorded.read:
        raise Refusal("hole-card-first", "The hole card has to be entered first.")


class StrayRead(FromTheShoe, Consequence):
    """A reader's card that cannot be dealt as things stand. It holds the table."""

    kind = "stray"
    joins_open_round = True

    play: str | None
    cause: str  # the code of the refusal that it would have been

    def effect(self, state: TableState, record: Record) -> TableState:
        stray = Stray(record.seq, self.play, self.raw, self.cause)
        return state._replace(strays=(*state.strays, stray))

    def sentence(self) -> str:
        return _("A reader's card holds the table")

    def refusal(self) -> Refusal:
        return Refusal("card-held", "The card is on record. Say what became of it.")
