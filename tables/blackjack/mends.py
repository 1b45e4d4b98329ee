"""Mending the record: change one entry or bet, and play what followed again."""

from typing import NamedTuple

from tables.blackjack.entries import WINDOW_ACTIONS, Action, Entry, Mend, Ruling, Step
from tables.blackjack.felt import Stage
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.blackjack.rulings import MISPAYS
from tables.blackjack.spots import Bet

MAX_ENTRIES = 999
_AFTER_THE_PLAYERS = (Stage.REVEAL, Stage.DEALER, Stage.OVER)


class Mended(NamedTuple):
    round: Round
    dropped: tuple[Entry, ...] = ()  # what followed, and is no longer legal


def after(round: Round, step: Step) -> Mended:
    """The round after any step. The one given is left as it was."""
    if round.steps >= MAX_ENTRIES and step != Ruling("void"):
        raise Refusal("too-long", "This round has had too many entries. Void it.")
    if isinstance(step, Mend) and (round.entries or step.name != "undo"):
        return _mended(round, step)
    played = round.copy()
    # With no entry left, undoing takes back the bets themselves.
    played.play(Ruling("void") if isinstance(step, Mend) else step)
    return Mended(played)


def _mended(round: Round, mend: Mend) -> Mended:
    old = list(zip(round.entries, round.marks, strict=True))
    kept, rest = _around(old, mend)
    new = Round.begin(round.rules, _bets(round, mend), round.first_shoe)
    for entry, mark in kept:
        new.carry_out(entry, mark)
    if mend.entry is not None:
        if refusal := new.objection(mend.entry):
            raise refusal
        new.carry_out(mend.entry, round.steps + 1)
    dropped = _play_on(new, rest)
    new.steps = round.steps + 1
    return Mended(new, dropped)


Marked = list[tuple[Entry, int]]


def _around(old: Marked, mend: Mend) -> tuple[Marked, Marked]:
    """The entries before the mend, and those to play again after it."""
    if mend.name == "undo":
        return old[:-1], []
    if mend.position is None:
        return [], old
    if not 1 <= mend.position <= len(old) + (mend.name == "insert"):
        raise Refusal("no-such-entry", "The round has no entry {number}.", number=mend.position)
    index = mend.position - 1
    return old[:index], old[index + (mend.name != "insert") :]


def _bets(round: Round, mend: Mend) -> list[Bet]:
    if mend.seat is None:
        return list(mend.bets or round.bets)
    others = [bet for bet in round.bets if (bet.seat, bet.spot) != (mend.seat, mend.spot)]
    if not mend.amount and len(others) == len(round.bets):
        raise Refusal("empty-seat", "Seat {seat} has no bet.", seat=mend.seat)
    return [*others, Bet(mend.seat, mend.amount, mend.spot)] if mend.amount else others


def _play_on(round: Round, rest: Marked) -> tuple[Entry, ...]:
    """Play what is still legal. The shoe is not asked again: those cards did come out of it."""
    dropped: list[Entry] = []
    for index, (entry, mark) in enumerate(rest):
        if isinstance(entry, Ruling) and entry.name in MISPAYS:
            dropped.append(entry)  # the dealer is about to be told how to put the seat right
        elif round.out_of_order(entry) is None:
            round.carry_out(entry, mark)
        elif _is_needless(round, entry):
            dropped.append(entry)
        else:  # beyond this, cards would land on the wrong hands
            return (*dropped, *(entry for entry, _ in rest[index:]))
    return tuple(dropped)


def _is_needless(round: Round, entry: Entry) -> bool:
    if not isinstance(entry, Action):
        return False
    players_done = round.felt.stage in _AFTER_THE_PLAYERS
    moves_no_card = entry.name in (*WINDOW_ACTIONS, "decline", "suit")
    return moves_no_card or (entry.name == "stand" and players_done)
