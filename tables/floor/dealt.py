"""A round as the trail knows it: rebuilt from its own events and its rule set, and nothing else."""

from typing import NamedTuple, Self

from tables.blackjack import ENGINE_VERSION
from tables.blackjack.felt import Bet
from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.notation import parse_entry
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.settlement import Payout
from tables.blackjack.shoe import Shoe
from tables.trail.records import Data, Record, Unreadable

STEP_KINDS = frozenset({"card", "action"})


class Dealt(NamedTuple):
    """Threads share these, so `round` is copied before it is played on."""

    id: str
    shift: int | None
    dealer: int | None  # who began it
    round: Round
    step: int = 0
    payouts: tuple[Payout, ...] = ()

    @classmethod
    def begin(cls, record: Record, rules: Rules, shoe: Shoe | None = None) -> Self:
        if record.entry["engine"] != ENGINE_VERSION:
            raise Unreadable(f"it needs engine version {record.entry['engine']!r}")
        round = Round.begin(rules, parse_bets(record.entry["bets"], rules.decimals), shoe)
        return cls(f"{record.stream}-{record.seq}", record.shift, record.by, round)

    def after(self, record: Record) -> Self:
        round = self.round.copy()
        round.play(parse_entry(record.entry["play"], round.rules.decimals))
        return self._replace(round=round, step=self.step + 1, payouts=tuple(round.payouts()))

    @property
    def is_open(self) -> bool:
        return not self.round.is_over

    @property
    def status(self) -> str:
        return "open" if self.is_open else "settled"

    @property
    def hand_win(self) -> int:
        return -sum(payout.net for payout in self.payouts)

    def paid_since(self, earlier: Self) -> list[Data]:
        decimals = self.round.rules.decimals
        return [p.as_data(decimals) for p in self.payouts if p not in earlier.payouts]


def parse_bets(data: list[Data], decimals: int) -> list[Bet]:
    return [Bet(bet["seat"], parse_amount(bet["amount"], decimals), bet["spot"]) for bet in data]


def bet_data(bet: Bet, decimals: int) -> Data:
    return {"seat": bet.seat, "spot": bet.spot, "amount": format_amount(bet.amount, decimals)}
