"""A round as the trail knows it: rebuilt from its own events and its rule set, and nothing else."""

from typing import NamedTuple, Self

from tables.blackjack import ENGINE_VERSION, mends
from tables.blackjack.cards import FACE_DOWN
from tables.blackjack.felt import Stage
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.notation import parse_step
from tables.blackjack.refusals import Malformed, Refusal
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.settlement import Payout
from tables.blackjack.shoe import Shoe
from tables.blackjack.spots import Bet
from tables.trail.records import Data, Record, Unreadable

PLAY_KINDS = frozenset({"card", "action"})
STEP_KINDS = PLAY_KINDS | {"correction", "ruling"}

# What a stored event raises if it was tampered with, or written by a later release.
UNPLAYABLE = (Unreadable, Refusal, Malformed, LookupError, TypeError, ValueError, AttributeError)


class Dealt(NamedTuple):
    """Threads share these, so `round` is never played on in place."""

    id: str
    shift: int | None
    dealer: int | None  # who began it
    round: Round
    payouts: tuple[Payout, ...] = ()
    read: frozenset[int] = frozenset()  # the steps that a reader gave
    # What the table has learnt of the hole card. No undo makes it forget.
    peeked: bool = False
    turned: bool = False
    # If the last step was a correction or a ruling: what was paid before, and what it dropped.
    paid_before: tuple[Payout, ...] | None = None
    dropped: int = 0
    early: tuple[Payout, ...] = ()  # once the last card is out: those decided before it

    @classmethod
    def begin(cls, record: Record, rules: Rules, shoe: Shoe | None = None) -> Self:
        if record.entry["engine"] != ENGINE_VERSION:
            raise Unreadable(f"it needs engine version {record.entry['engine']!r}")
        round = Round.begin(rules, parse_bets(record.entry["bets"], rules.decimals), shoe)
        return cls(f"{record.stream}-{record.seq}", record.shift, record.by, round)

    def after(self, record: Record) -> Self:
        step = parse_step(record.entry["play"], self.round.rules.decimals)
        round, dropped = mends.after(self.round, step)
        felt = round.felt
        was_played = self.round.felt.stage is Stage.OVER
        shown_at_the_end = felt.stage is Stage.OVER and felt.hole not in (None, FACE_DOWN)
        return type(self)(
            self.id,
            self.shift,
            self.dealer,
            round,
            tuple(round.payouts()),
            self.read | {round.steps} if record.entry.get("read") else self.read,
            self.peeked or (felt.dealer_blackjack is not None and felt.dealer[0].points in (1, 10)),
            self.turned or len(felt.dealer) > 1 or shown_at_the_end,
            None if record.kind in PLAY_KINDS else self.payouts,
            len(dropped),
            () if felt.stage is not Stage.OVER else self.early if was_played else self.payouts,
        )

    @property
    def step(self) -> int:
        return self.round.steps

    @property
    def is_open(self) -> bool:
        return not self.round.is_over

    @property
    def has_a_secret(self) -> bool:
        return self.is_open and len(self.round.felt.dealer) < 2

    @property
    def status(self) -> str:
        return "open" if self.is_open else "void" if self.round.is_void else "settled"

    @property
    def hand_win(self) -> int:
        return -sum(payout.net for payout in self.payouts if payout.by_the_rules)

    @property
    def adjustments(self) -> int:
        return -sum(payout.net for payout in self.payouts if not payout.by_the_rules)

    def paid_since(self, other: Self) -> list[Data]:
        """The lines that this has and `other` lacks. Turned about, those that were taken back."""
        if self.payouts == other.payouts:
            return []
        decimals = self.round.rules.decimals
        return [p.as_data(decimals) for p in self.payouts if p not in other.payouts]


def parse_bets(data: list[Data], decimals: int) -> list[Bet]:
    return [Bet(bet["seat"], parse_amount(bet["amount"], decimals), bet["spot"]) for bet in data]


def bet_data(bet: Bet, decimals: int) -> Data:
    return {"seat": bet.seat, "spot": bet.spot, "amount": format_amount(bet.amount, decimals)}
