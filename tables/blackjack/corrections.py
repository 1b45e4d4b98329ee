"""Correcting the record: change one entry or bet, and play what followed again.

From engine 2, replacing one card by another leaves every later card on the hand that it was dealt
to. Any other correction, and `redeal`, lets later cards go wherever the order of play sends them.
"""

from tables.blackjack.cards import Card
from tables.blackjack.entries import (
    DECISIONS,
    WINDOW_ACTIONS,
    Action,
    Correction,
    Entry,
    Ruling,
    Step,
)
from tables.blackjack.felt import TURNING, Stage, Standing
from tables.blackjack.refusals import Refusal
from tables.blackjack.round import Round
from tables.blackjack.rules import SEATS
from tables.blackjack.rulings import MISPAYS
from tables.blackjack.spots import Bet
from tables.frozen import Frozen

MAX_ENTRIES = 999
_AFTER_THE_PLAYERS = (Stage.REVEAL, Stage.DEALER, Stage.OVER)
_STAND = Action("stand")

Marked = list[tuple[Entry, int]]
# Where a card or a decision goes: a seat and one of its hands. These sort in the order of play.
Place = tuple[int, int]
_EARLY_CARD, _HOLE_TURNED, _DEALER_DRAWS = (0, 1), (SEATS + 1, 1), (SEATS + 1, 2)


class Corrected(Frozen, frozen=True, gc=False):
    round: Round
    dropped: tuple[Entry, ...] = ()  # what followed, and is no longer legal


def after(round: Round, step: Step) -> Corrected:
    """Return a new round with any step played. The round that is given is left as it was."""
    if round.steps >= MAX_ENTRIES and step != Ruling("void"):
        raise Refusal("too-long", "This round has had too many entries. Void it.")
    if isinstance(step, Correction) and (round.entries or step.name != "undo"):
        return _corrected(round, step)
    played = round.copy()
    # With no entry left, undoing takes back the bets themselves.
    played.play(Ruling("void") if isinstance(step, Correction) else step)
    return Corrected(played)


def _corrected(round: Round, correction: Correction) -> Corrected:
    old, mark = list(zip(round.entries, round.marks, strict=True)), round.steps + 1
    kept, rest = _around(old, correction)
    new = round.afresh(_bets(round, correction), round.first_shoe)
    for entry, its_mark in kept:
        new.carry_out(entry, its_mark)
    if correction.entry is not None:
        if refusal := new.objection(correction.entry):
            raise refusal
        new.carry_out(correction.entry, mark)
    if _keeps_hands(round, correction):
        dropped = _play_on(new, rest, _places(round)[len(kept) + 1 :], mark)
    else:
        dropped = _play_on(new, rest, [None] * len(rest), mark)
    new.steps = mark
    return Corrected(new, dropped)


def _keeps_hands(round: Round, correction: Correction) -> bool:
    if round.felt.engine < 2 or correction.name != "replace" or correction.position is None:
        return False
    return puts_card(round.entries[correction.position - 1]) and puts_card(correction.entry)


def puts_card(entry: Entry | None) -> bool:
    return isinstance(entry, Card) or (entry is not None and entry.name == "accept-card")


def _around(old: Marked, correction: Correction) -> tuple[Marked, Marked]:
    """Return the entries before the correction, and those to play again after it."""
    if correction.name == "undo":
        return old[:-1], []
    position, inserts = correction.position, correction.name == "insert"
    if position is None:
        return [], old
    if not 1 <= position <= len(old) + inserts:
        raise Refusal("no-such-entry", "The round has no entry {number}.", number=position)
    return old[: position - 1], old[position - inserts :]


def _bets(round: Round, correction: Correction) -> list[Bet]:
    seat, spot, amount = correction.seat, correction.spot, correction.amount
    if seat is None:
        return list(correction.bets or round.bets)
    others = [bet for bet in round.bets if (bet.seat, bet.spot) != (seat, spot)]
    if not amount and len(others) == len(round.bets):
        raise Refusal("empty-seat", "Seat {seat} has no bet.", seat=seat)
    return [*others, Bet(seat, amount, spot)] if amount else others


def _place_in_turn(round: Round) -> Place | None:
    """Return where the next card or decision goes. It is None in the deal, whose order is fixed."""
    felt = round.felt
    if felt.stage in (Stage.DECISION, Stage.DRAW):
        return felt.hands[felt.turn].seat, felt.hand_number(felt.turn)
    if felt.stage in TURNING:
        return _HOLE_TURNED
    if felt.wants_early_card:
        return _EARLY_CARD
    return _DEALER_DRAWS if felt.stage is Stage.DEALER else None


def _places(round: Round) -> list[Place | None]:
    """Return the hand that each of a round's entries went to."""
    again, places = round.afresh(round.bets), []
    for entry, mark in zip(round.entries, round.marks, strict=True):
        is_a_hands = puts_card(entry) or (isinstance(entry, Action) and entry.name in DECISIONS)
        places.append(_place_in_turn(again) if is_a_hands else None)
        again.carry_out(entry, mark)
    return places


def _play_on(
    round: Round, rest: Marked, places: list[Place | None], stand_mark: int
) -> tuple[Entry, ...]:
    """Play the entries that follow a correction, and return those that are no longer legal.

    Each goes to its old hand, if `places` has one. The shoe's count is not checked again, because
    those cards did come out of it.
    """
    dropped: list[Entry] = []
    for index, ((entry, mark), place) in enumerate(zip(rest, places, strict=True)):
        if place:
            _stand_up_to(place, round, stand_mark)
            if entry == _STAND and _is_closed(place, round):
                continue
        if isinstance(entry, Ruling) and entry.name in MISPAYS:
            dropped.append(entry)  # the dealer is about to be told how to put the seat right
        elif place in (None, _place_in_turn(round)) and round.out_of_order(entry) is None:
            round.carry_out(entry, mark)
        elif _is_needless(round, entry) or (place == _HOLE_TURNED and len(round.felt.dealer) > 1):
            dropped.append(entry)
        else:  # beyond this, cards would land on the wrong hands
            return (*dropped, *(entry for entry, _ in rest[index:]))
    return tuple(dropped)


def _stand_up_to(place: Place, round: Round, mark: int) -> None:
    """Stand each open hand before this place that may stand, since play had moved past it."""
    while not round.out_of_order(_STAND) and (_place_in_turn(round) or place) < place:
        round.carry_out(_STAND, mark)


def _is_closed(place: Place, round: Round) -> bool:
    seat, number = place
    hands = round.felt.hands_of(seat)[number - 1 : number]
    return any(hand.standing is not Standing.OPEN for hand in hands)


def _is_needless(round: Round, entry: Entry) -> bool:
    if not isinstance(entry, Action):
        return False
    players_done = round.felt.stage in _AFTER_THE_PLAYERS and not round.felt.wants_early_card
    moves_no_card = entry.name in (*WINDOW_ACTIONS, "decline", "suit")
    return moves_no_card or (entry.name == "stand" and players_done)
