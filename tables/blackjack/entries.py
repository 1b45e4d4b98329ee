"""Entries: the things that happen in a round."""

from tables.blackjack.cards import Card
from tables.blackjack.spots import MAIN, Bet
from tables.frozen import Frozen

DECISIONS = ("hit", "stand", "double", "split", "surrender")
PROTECTIONS = ("insure", "even-money")
SEATED_ACTIONS = (*PROTECTIONS, "decline")  # one bettor's own choices
PRICED_ACTIONS = ("insure", "double")
WINDOW_ACTIONS = (*PROTECTIONS, "close-insurance", "no-blackjack")
ACTIONS = (*DECISIONS, *WINDOW_ACTIONS, "decline", "suit")


class Action(Frozen, frozen=True, gc=False):
    name: str
    seat: int | None = None
    amount: int | None = None  # None is the full amount
    spot: str = MAIN
    card: Card | None = None  # one that is on the felt, with its suit


class Ruling(Frozen, frozen=True, gc=False):
    """What was decided when the felt itself was wrong."""

    name: str
    seat: int | None = None
    amount: int | None = None
    card: Card | None = None
    nets: tuple[tuple[int, int], ...] = ()  # seat and net


Entry = Card | Action | Ruling


class Correction(Frozen, frozen=True, gc=False):
    """A change to the record where the felt was right. It is no entry: it acts on them."""

    name: str
    position: int | None = None  # among the entries as they now stand, from 1
    entry: Entry | None = None
    seat: int | None = None
    amount: int | None = None
    bets: tuple[Bet, ...] = ()
    spot: str = MAIN


Step = Entry | Correction
