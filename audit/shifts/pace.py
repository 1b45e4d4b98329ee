"""How long a round takes for the number of players, fitted to the house's own rounds."""

from typing import NamedTuple

from django.db.models import QuerySet, Sum

from audit.models import Stint

_SUMMED = ("timed", "players", "players_squared", "seconds", "player_seconds")
_LEAST_VARIANCE = 0.25  # of the number of players. With less, a slope would be mostly noise.


class Pace(NamedTuple):
    """A round takes `fixed` seconds, and `each` more for each player, with shuffles included."""

    fixed: float = 0
    each: float = 0  # 0 if the rounds do not show it
    rounds: int = 0
    players: float = 0  # in the average round

    @classmethod
    def of(cls, stints: QuerySet[Stint]) -> "Pace":
        sums = stints.aggregate(*(Sum(name) for name in _SUMMED))
        return cls.fitted(*(sums[f"{name}__sum"] or 0 for name in _SUMMED))

    @classmethod
    def fitted(
        cls, rounds: int, players: float, squares: float, seconds: float, products: float
    ) -> "Pace":
        """Return the straight line of least squares."""
        if not (rounds and seconds):
            return cls()
        players, seconds = players / rounds, seconds / rounds
        variance, covariance = squares / rounds - players**2, products / rounds - players * seconds
        each = covariance / variance if variance >= _LEAST_VARIANCE else 0
        each = min(max(each, 0), seconds / players) if players else 0
        return cls(seconds - each * players, each, rounds, players)

    def rounds_an_hour(self, players: float) -> float:
        return 3600 / (self.fixed + self.each * players)
