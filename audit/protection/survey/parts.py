"""Splitting a result into the parts that explain it, and the luck that is left."""

from collections import defaultdict
from dataclasses import dataclass, fields
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # the reports add parts up in processes that go without NumPy
    from audit.protection.survey.shoe import SurveyedShoe

# In squared first bets. Among the presets, each differs by less than 0.2. Bettors behind are
# taken to follow in full.
VARIANCE, COVARIANCE = 1.3, 0.5
_ESTIMATED = ("edge", "timing", "play", "corrections")


class Sharer(NamedTuple):
    patron: str | None
    dealer: str | None
    shift: str | None


@dataclass(slots=True)
class Parts:
    """In minor units, from the players' side. Any number of them can be added up."""

    rounds: int = 0
    wagered: int = 0
    net: int = 0
    side: int = 0
    adjustments: int = 0
    edge: float = 0
    timing: float = 0
    play: float = 0
    corrections: float = 0
    variance: float = 0  # of one patron's luck
    shared_variance: float = 0  # their share of the table's, since seats share the dealer's hand
    largest: int = 0  # the most that was bet in one round

    def add(self, other: "Parts") -> None:
        for name in SUMMED:
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.largest = max(self.largest, other.largest)

    def explained(self) -> dict[str, int]:
        """Return the parts in whole minor units, which add up to the net."""
        known = {name: round(getattr(self, name)) for name in _ESTIMATED}
        known |= {"side": self.side, "adjustments": self.adjustments}
        return known | {"luck": self.net - sum(known.values())}

    def deviation(self, *, shared: bool = False) -> float:
        return sqrt(self.shared_variance if shared else self.variance)

    def luck_z(self, *, shared: bool = False) -> float:
        return self.explained()["luck"] / (self.deviation(shared=shared) or 1)


SUMMED = [each.name for each in fields(Parts) if each.name != "largest"]


def shares_of(shoe: "SurveyedShoe") -> dict[Sharer, Parts]:
    shares: dict[tuple[str | None, str | None, str | None], Parts] = defaultdict(Parts)
    for round, gain in zip(shoe.rounds, shoe.gains.tolist(), strict=True):
        on_table = sum(stake.wagered for stake in round.stakes.values())
        apart = VARIANCE - COVARIANCE + round.game.jackpot_variance  # what no other seat shares
        for who, stake in round.stakes.items():
            parts, bet = shares[who.patron, round.dealer, round.shift], stake.wagered
            parts.rounds += bet > 0
            parts.wagered += bet
            parts.net += stake.main + stake.side + stake.adjustments
            parts.side += stake.side
            parts.adjustments += stake.adjustments
            parts.edge -= bet * round.game.house_edge
            parts.timing += bet * gain
            parts.play += stake.play
            parts.corrections += stake.corrections
            parts.largest = max(parts.largest, bet)
            for seat, own in stake.bets.items():
                parts.variance += own * (apart * own + COVARIANCE * bet)
                parts.shared_variance += own * (apart * round.bets[seat] + COVARIANCE * on_table)
    return {Sharer(*sharer): parts for sharer, parts in shares.items()}
