"""Everything that a decision at a table may depend on."""

from typing import NamedTuple, Self

from tables.blackjack.money import format_amount, parse_net
from tables.blackjack.shoe import Shoe
from tables.floor.dealt import Dealt
from tables.floor.setup import PostedRules, Setup
from tables.trail.records import Data, Head


class Position(NamedTuple):
    """How far play has got. Unlike seq, refusals and paperwork do not move it."""

    round: str | None
    step: int


class TableState(NamedTuple):
    table: str
    head: Head
    setup: Setup
    posted: PostedRules  # in force; those in `setup` wait for the next shoe
    shift: int | None = None
    dealer: int | None = None
    shoe: Shoe | None = None
    current: Dealt | None = None  # stays until the next round or shift begins
    on_felt: bool = False  # whether that round came from this shoe
    rounds: int = 0  # in this shift, as is the hand win
    hand_win: int = 0
    carried: int | None = None  # the seq of this shoe's last carry

    @property
    def open_round(self) -> Dealt | None:
        return self.current if self.current and self.current.is_open else None

    @property
    def position(self) -> Position:
        return Position(self.current.id, self.current.step) if self.current else Position(None, 0)

    def as_carry(self) -> Data:
        """All that outlives a round, so that a reader can begin here and not at event 1."""
        return {
            "setup": self.setup.data,
            "rule_set": self.posted.data,
            "shift": self.shift,
            "dealer": self.dealer,
            "shoe": self.shoe and {"dealt": self.shoe.dealt, "seen": self.shoe.seen},
            "rounds": self.rounds,
            "hand_win": format_amount(self.hand_win, self.setup.decimals),
        }

    @classmethod
    def from_carry(cls, table: str, head: Head, carry: Data) -> Self:
        setup = Setup.parse(carry["setup"])
        return cls(
            table,
            head,
            setup,
            PostedRules.parse(carry["rule_set"], setup.decimals),
            shift=carry["shift"],
            dealer=carry["dealer"],
            shoe=carry["shoe"] and Shoe(**carry["shoe"]),
            rounds=carry["rounds"],
            hand_win=parse_net(carry["hand_win"], setup.decimals),
            carried=head.seq,
        )
