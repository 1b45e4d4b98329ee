"""Adding up rounds."""

from collections.abc import Sequence
from dataclasses import dataclass

from tables.blackjack.money import format_amount
from tables.blackjack.settlement import Payout, hand_win
from tables.records.envelope import Data


@dataclass(slots=True)
class Tally:
    rounds: int = 0
    hands: int = 0
    wagered: int = 0
    hand_win: int = 0

    def add(self, payouts: Sequence[Payout]) -> None:
        """Count one round's payouts, or those of one kind."""
        if payouts:
            self.rounds += 1
            self.hands += len({(payout.seat, payout.hand) for payout in payouts if payout.hand})
            self.wagered += sum([payout.stake for payout in payouts])
            self.hand_win += hand_win(payouts)

    def as_data(self, decimals: int) -> Data:
        return {
            "rounds": self.rounds,
            "hands": self.hands,
            "wagered": format_amount(self.wagered, decimals),
            "hand_win": format_amount(self.hand_win, decimals),
        }
