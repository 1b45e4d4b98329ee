"""Everything that a decision at a table may depend on."""

from dataclasses import asdict
from typing import NamedTuple, Self

from tables.blackjack.money import format_amount, parse_net
from tables.blackjack.shoe import Shoe
from tables.floor.acts import Act
from tables.floor.dealt import Dealt
from tables.floor.posted import PostedRules
from tables.floor.setup import Setup
from tables.trail.records import Data, Head


class Stray(NamedTuple):
    """A card that a reader gave when none was wanted, or that it could not read."""

    seq: int
    play: str | None
    raw: str | None
    cause: str  # the code of the refusal that it would have been
    kept: bool = False  # someone has said that it is to be dealt next


class Call(NamedTuple):
    """A dealer's request for approval. It lapses when play moves on."""

    seq: int
    act: Act
    reason: str | None
    status: str = "waiting"  # or approved, or declined
    approver: int | None = None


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
    adjustments: int = 0  # what else its rounds have brought the tray
    carried: int | None = None  # the seq of this shoe's last carry
    cut: bool = False  # whether the cut card is out
    burn_due: bool = False
    strays: tuple[Stray, ...] = ()
    call: Call | None = None
    suspended: str | None = None  # since when

    @property
    def open_round(self) -> Dealt | None:
        return self.current if self.current and self.current.is_open else None

    @property
    def position(self) -> Data:
        """How far play has got. Unlike seq, refusals and paperwork do not move it."""
        round, step = (self.current.id, self.current.step) if self.current else (None, 0)
        return {"shift": self.shift, "round": round, "step": step}

    @property
    def is_held(self) -> bool:
        return any(not stray.kept for stray in self.strays)

    def as_carry(self) -> Data:
        """All that can hold as a round begins, so that a reader can begin here."""
        return {
            "setup": self.setup.data,
            "rule_set": self.posted.data,
            "shift": self.shift,
            "dealer": self.dealer,
            "shoe": self.shoe and asdict(self.shoe),
            "cut": self.cut,
            "strays": [stray._asdict() for stray in self.strays],
            "rounds": self.rounds,
            "adjustments": format_amount(self.adjustments, self.setup.decimals),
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
            cut=carry["cut"],
            strays=tuple(Stray(**stray) for stray in carry["strays"]),
            rounds=carry["rounds"],
            hand_win=parse_net(carry["hand_win"], setup.decimals),
            adjustments=parse_net(carry["adjustments"], setup.decimals),
            carried=head.seq,
        )
