"""The places on a seat where chips may be put, and how one is written: `3`, or `3/pairs`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tables.blackjack.refusals import Malformed
from tables.errors import quoted, suggestion

MAIN = "main"
BEHIND = ("behind-1", "behind-2")
TIP = "tip"
BETTORS = (MAIN, *BEHIND)
RIDING = (*BETTORS, TIP)  # these win or lose with the hand
# Each side bet's spot, and the game that it belongs to.
SIDES = {"pairs": "pairs", "poker": "poker", "over-13": "over-under", "under-13": "over-under"}
SPOTS = (*RIDING, *SIDES)

_ADDRESS = re.compile(r"([0-9]{1,3})(?:/(.*))?")


class Bet(NamedTuple):
    """Chips put down before the deal."""

    seat: int
    amount: int
    spot: str = MAIN

    @property
    def address(self) -> str:
        return format_address(self.seat, self.spot)


def in_order(bets: Iterable[Bet]) -> tuple[Bet, ...]:
    return tuple(sorted(bets, key=lambda bet: (bet.seat, SPOTS.index(bet.spot))))


def kind_of(spot: str) -> str:
    """Return the kind of bet that reports total this spot under."""
    return "behind" if spot in BEHIND else spot


def parse_address(text: str) -> tuple[int, str]:
    parts = _ADDRESS.fullmatch(text)
    if not parts:
        raise Malformed(f"{quoted(text)} is not a seat, such as 3 or 3/tip.")
    spot = MAIN if parts[2] is None else parts[2]
    if spot not in SPOTS:
        raise Malformed(f"A seat has no spot {quoted(spot)}.{suggestion(spot, SPOTS)}")
    return int(parts[1]), spot


def format_address(seat: int | None, spot: str) -> str:
    return str(seat) if spot == MAIN else f"{seat}/{spot}"
