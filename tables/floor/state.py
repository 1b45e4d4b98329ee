"""Everything that a decision at a table may depend on."""

from typing import NamedTuple

from tables.blackjack.felt import TURNING
from tables.blackjack.shoe import Shoe
from tables.blackjack.spots import MAIN
from tables.errors import Refusal
from tables.floor.setup import Setup
from tables.frozen import Frozen
from tables.records.envelope import Data, Head
from tables.records.payloads import QuotedAct
from tables.records.rounds import RecordedRound
from tables.records.rule_sets import PostedRules


class Stray(NamedTuple):
    """A card that a reader gave when none was wanted, or that it could not read."""

    seq: int
    play: str | None
    raw: str | None
    cause: str  # the code of the refusal that it would have been
    kept: bool = False  # the dealer has chosen to deal it next


class Call(NamedTuple):
    """A dealer's request for approval. It lapses when play moves on."""

    seq: int
    act: QuotedAct
    reason: str | None
    status: str = "waiting"  # or approved, or declined
    approver: int | None = None


class Seated(NamedTuple):
    seat: int
    spot: str  # the main bet, or one behind
    patron: int
    excluded: bool  # they were turned away, and nobody has freed the seat since


class BeganTooLate(Exception):
    """An event corrects a round that ended before the carry at which the fold began."""


def not_dealt_here() -> Refusal:
    return Refusal("not-dealt-here", "This table is counted. No cards or bets are entered here.")


class TableState(Frozen, frozen=True):
    table: str
    head: Head
    setup: Setup
    # The rules in force, or None at a counted table. Those in `setup` wait for the next shoe.
    posted: PostedRules | None
    shift: int | None = None
    dealer: int | None = None
    shoe: Shoe | None = None
    current: RecordedRound | None = None  # stays until the next round or shift begins
    on_felt: bool = False  # whether that round came from this shoe
    rounds: int = 0  # in this shift, as is the hand win
    hand_win: int = 0
    adjustments: int = 0  # what rulings, such as mispays, have added to the tray
    carried: int | None = None  # the seq of this shoe's last carry
    cut: bool = False  # whether the cut card is out
    burn_due: bool = False
    strays: tuple[Stray, ...] = ()
    call: Call | None = None
    suspended: str | None = None  # since when
    # The round before the current one, which may be corrected until the current one has a card.
    previous: RecordedRound | None = None
    previous_on_felt: bool = False
    began_midway: bool = False  # the fold began at a carry, too late to know that round
    moved_on: str | None = None  # when play last went on by anything but a reader's card
    typed: tuple[str, ...] = ()  # the cards that were typed since a reader last dealt one
    typed_earlier: int = 0  # how many more were typed before those, whose faces are not listed
    tags: tuple[str, ...] = ()  # the unique codes that were read since the shuffle, in order
    confirms_hits: bool = False  # in this round, a reader's hit waits for the tablet to confirm it
    seated: tuple[Seated, ...] = ()
    unverified: bool = False  # until a shift opens: the dealer signed in with no valid PIN

    def seated_at(self, seat: int, spot: str = MAIN) -> Seated | None:
        return next((each for each in self.seated if each[:2] == (seat, spot)), None)

    @property
    def dealt_by(self) -> PostedRules:
        """The rules in force. At a counted table, asking for them raises a Refusal."""
        if self.posted is None:
            raise not_dealt_here()
        return self.posted

    @property
    def has_newer_rules(self) -> bool:
        """Whether the table has been given other rules than those in force."""
        old, new = self.posted, self.setup.posted
        return old is not new and old is not None and new is not None and old.data != new.data

    @property
    def open_round(self) -> RecordedRound | None:
        return self.current if self.current and self.current.is_open else None

    @property
    def position(self) -> Data:
        """How far play has got. Unlike seq, refusals and paperwork do not move it."""
        round, step = (self.current.id, self.current.step) if self.current else (None, 0)
        return {"shift": self.shift, "round": round, "step": step}

    @property
    def place(self) -> tuple[int, int]:
        """The round's number in the shift, and its step. Unlike an id, a resent round keeps it."""
        return self.rounds, self.current.step if self.current else 0

    @property
    def hole_card_is_due(self) -> bool:
        """Whether a hole card that was entered face down is to be looked at or turned now."""
        return self.open_round is not None and self.open_round.round.felt.stage in TURNING

    def as_of_previous(self) -> "TableState":
        """Return this state as if the current round had not begun."""
        return self._replace(current=self.previous, on_felt=self.previous_on_felt, previous=None)

    @property
    def is_held(self) -> bool:
        return any(not stray.kept for stray in self.strays)
