"""What a side bet is, and the three that every rule set may offer with odds of its own."""

from typing import Literal, NamedTuple

from tables.blackjack.pay_tables import Line, Odds, PayTable

Pays = tuple[tuple[str, Odds], ...]  # the name and the odds of each line of a built-in bet


class SideBet(NamedTuple):
    spot: str
    cards: Literal["seat", "seat-and-up", "dealer"]
    lines: PayTable

    def paying(self, pays: Pays) -> "SideBet":
        """Return a built-in bet with other odds. Its lines keep their order, whatever they pay."""
        odds = dict(pays)
        return self._replace(lines=tuple(ln._replace(pays=odds[ln.name]) for ln in self.lines))


def _built_in(bet: SideBet) -> SideBet:
    return bet._replace(lines=tuple(line._replace(built_in=True) for line in bet.lines))


_PAIRS = (
    Line("same-suit", (25, 1), of_a_kind=2, suits="same"),
    Line("same-colour", (12, 1), of_a_kind=2, suits="colour"),
    Line("mixed", (6, 1), of_a_kind=2),
)
_POKER = (
    Line("suited-trips", (100, 1), of_a_kind=3, suits="same"),
    Line("straight-flush", (40, 1), straight=True, suits="same"),
    Line("trips", (30, 1), of_a_kind=3),
    Line("straight", (10, 1), straight=True),
    Line("flush", (5, 1), suits="same"),
)
_OVER = (Line("over-13", (1, 1), hard_total=tuple(range(14, 21))),)
_UNDER = (Line("under-13", (1, 1), hard_total=tuple(range(2, 13))),)

# The bets that each word of the rule `side_bets` opens.
BUILT_IN = {
    "pairs": (_built_in(SideBet("pairs", "seat", _PAIRS)),),
    "poker": (_built_in(SideBet("poker", "seat-and-up", _POKER)),),
    "over-under": (
        _built_in(SideBet("over-13", "seat", _OVER)),
        _built_in(SideBet("under-13", "seat", _UNDER)),
    ),
}
USUAL_PAYS = {
    game: {line.name: line.pays[0] for bet in bets for line in bet.lines}
    for game, bets in BUILT_IN.items()
}
