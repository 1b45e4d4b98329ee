"""The places on a seat where chips may be put, and how one is written: `3`, or `3/pairs`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tables.blackjack.refusals import Malformed
from tables.errors import quoted, suggestion

MAIN = "main"
BEHIND = ("behind-1", "behind-2")
TIP = "tip"
BETTORS = (MAIN, *BEHIND)
RIDING = (*BETTORS, TIP)  # these win or lose with the hand
# Each built-in side bet's spot, and the game that it belongs to. Any other spot is a house's own.
SIDES = {"pairs": "pairs", "poker": "poker", "over-13": "over-under", "under-13": "over-under"}
SPOTS = (*RIDING, *SIDES)
OWN_SIDE_BET = "side-bet"  # the kind of every such bet
SPOT_NAME = re.compile(r"[a-z0-9-]{1,40}")

_ORDER = {spot: place for place, spot in enumerate(SPOTS)}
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
    return tuple(sorted(bets, key=lambda b: (b.seat, _ORDER.get(b.spot, len(SPOTS)), b.spot)))


def is_side(spot: str) -> bool:
    return spot not in RIDING


def kind_of(spot: str) -> str:
    """Return the kind of bet that reports total this spot under."""
    return "behind" if spot in BEHIND else spot if spot in _ORDER else OWN_SIDE_BET


@lru_cache(maxsize=1024)
def parse_address(text: str, spots: tuple[str, ...] | None = None) -> tuple[int, str]:
    """Return a seat and its spot, which has to be one of `spots` if those are given."""
    parts = _ADDRESS.fullmatch(text)
    if not parts:
        raise Malformed(f"{quoted(text)} is not a seat, such as 3 or 3/tip.")
    spot = MAIN if parts[2] is None else parts[2]
    if not SPOT_NAME.fullmatch(spot) or (spots is not None and spot not in spots):
        raise Malformed(f"A seat has no spot {quoted(spot)}.{suggestion(spot, spots or SPOTS)}")
    return int(parts[1]), spot


def format_address(seat: int | None, spot: str) -> str:
    return str(seat) if spot == MAIN else f"{seat}/{spot}"
