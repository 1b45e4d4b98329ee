"""Entries: the things that happen in a round."""

from typing import NamedTuple

from tables.blackjack.cards import Card
from tables.blackjack.felt import Bet

DECISIONS = ("hit", "stand", "double", "split", "surrender")
SEATED_ACTIONS = ("insure", "even-money")
PRICED_ACTIONS = ("insure", "double")
WINDOW_ACTIONS = (*SEATED_ACTIONS, "close-insurance", "no-blackjack")
ACTIONS = (*DECISIONS, *WINDOW_ACTIONS)


class Action(NamedTuple):
    name: str
    seat: int | None = None
    amount: int | None = None  # None is the full amount


class Ruling(NamedTuple):
    """What was decided when the felt itself was wrong."""

    name: str
    seat: int | None = None
    amount: int | None = None
    card: Card | None = None
    nets: tuple[tuple[int, int], ...] = ()  # seat and net


Entry = Card | Action | Ruling


class Mend(NamedTuple):
    """A change to the record where the felt was right. It is no entry: it acts on them."""

    name: str
    position: int | None = None  # among the entries as they now stand, from 1
    entry: Entry | None = None
    seat: int | None = None
    amount: int | None = None
    bets: tuple[Bet, ...] = ()


Step = Entry | Mend
