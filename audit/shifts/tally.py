"""Adding up rounds."""

from collections.abc import Iterable
from dataclasses import dataclass

from tables.blackjack.money import format_amount
from tables.blackjack.settlement import Payout, hand_win
from tables.records.envelope import Data
from tables.records.rounds import RecordedRound


@dataclass(slots=True)
class Tally:
    rounds: int = 0
    hands: int = 0
    wagered: int = 0
    hand_win: int = 0

    def add(self, lines: Iterable[Payout]) -> None:
        """Count one round's payouts, or those of one kind, as far as they are by the rules."""
        if payouts := [line for line in lines if line.by_the_rules]:
            self.rounds += 1
            self.hands += len({(payout.seat, payout.hand) for payout in payouts if payout.hand})
            self.wagered += sum([payout.stake for payout in payouts])
            self.hand_win += hand_win(payouts)

    def add_round(self, dealt: RecordedRound) -> None:
        before = self.rounds
        self.add(dealt.payouts)
        # One that a ruling closed has no payout by the rules, but it was dealt all the same.
        if dealt.status == "settled":
            self.rounds = before + 1

    def merge(self, other: "Tally") -> None:
        self.rounds += other.rounds
        self.hands += other.hands
        self.wagered += other.wagered
        self.hand_win += other.hand_win

    def as_data(self, decimals: int) -> Data:
        return {
            "rounds": self.rounds,
            "hands": self.hands,
            "wagered": format_amount(self.wagered, decimals),
            "hand_win": format_amount(self.hand_win, decimals),
        }
