"""Correcting the record: change one entry or bet, and play what followed again."""

from typing import NamedTuple

from tables.blackjack.entries import WINDOW_ACTIONS, Action, Correction, Entry, Ruling, Step
from tables.blackjack.felt import Stage
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.blackjack.rulings import MISPAYS
from tables.blackjack.spots import Bet

MAX_ENTRIES = 999
_AFTER_THE_PLAYERS = (Stage.REVEAL, Stage.DEALER, Stage.OVER)


class Corrected(NamedTuple):
    round: Round
    dropped: tuple[Entry, ...] = ()  # what followed, and is no longer legal


def after(round: Round, step: Step) -> Corrected:
    """The round after any step. The one given is left as it was."""
    if round.steps >= MAX_ENTRIES and step != Ruling("void"):
        raise Refusal("too-long", "This round has had too many entries. Void it.")
    if isinstance(step, Correction) and (round.entries or step.name != "undo"):
        return _corrected(round, step)
    played = round.copy()
    # With no entry left, undoing takes back the bets themselves.
    played.play(Ruling("void") if isinstance(step, Correction) else step)
    return Corrected(played)


def _corrected(round: Round, correction: Correction) -> Corrected:
    old = list(zip(round.entries, round.marks, strict=True))
    kept, rest = _around(old, correction)
    new = round.afresh(_bets(round, correction), round.first_shoe)
    for entry, mark in kept:
        new.carry_out(entry, mark)
    if correction.entry is not None:
        if refusal := new.objection(correction.entry):
            raise refusal
        new.carry_out(correction.entry, round.steps + 1)
    dropped = _play_on(new, rest)
    new.steps = round.steps + 1
    return Corrected(new, dropped)


Marked = list[tuple[Entry, int]]


def _around(old: Marked, correction: Correction) -> tuple[Marked, Marked]:
    """The entries before the correction, and those to play again after it."""
    if correction.name == "undo":
        return old[:-1], []
    if correction.position is None:
        return [], old
    if not 1 <= correction.position <= len(old) + (correction.name == "insert"):
        raise Refusal(
            "no-such-entry", "The round has no entry {number}.", number=correction.position
        )
    index = correction.position - 1
    return old[:index], old[index + (correction.name != "insert") :]


def _bets(round: Round, correction: Correction) -> list[Bet]:
    if correction.seat is None:
        return list(correction.bets or round.bets)
    others = [
        bet for bet in round.bets if (bet.seat, bet.spot) != (correction.seat, correction.spot)
    ]
    if not correction.amount and len(others) == len(round.bets):
        raise Refusal("empty-seat", "Seat {seat} has no bet.", seat=correction.seat)
    return (
        [*others, Bet(correction.seat, correction.amount, correction.spot)]
        if correction.amount
        else others
    )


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
