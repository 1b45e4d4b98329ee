"""What a correction would make of a round, before anyone saves it. Nothing is recorded."""

import re
from dataclasses import replace
from typing import NamedTuple

from tables.blackjack.cards import FACE_DOWN
from tables.blackjack.shoe import Shoe
from tables.floor import preconditions
from tables.floor.mistakes.corrections import RoundCorrected
from tables.floor.mistakes.round_changes import state_to_change
from tables.floor.state import TableState
from tables.records.rounds import RecordedRound

_ENDLESS = 10**6  # decks


class Reading(NamedTuple):
    """One way to take a correction."""

    name: str
    round: RecordedRound | None  # None if showing it would give the hole card away


def readings(state: TableState, act: RoundCorrected) -> list[Reading]:
    """Return the round that a correction would give, and that of a `redeal` if it differs."""
    before = _with_any_card_possible(preconditions.last_round(state_to_change(state, act.round)))
    found = [_reading(before, act.play)]
    if act.play.startswith("replace@"):
        other = _reading(before, act.play.replace("replace", "redeal", 1))
        first, second = found[0].round, other.round
        if first and second and not second.dropped and second.round.entries != first.round.entries:
            found.append(other)
    return found


def _with_any_card_possible(recorded: RecordedRound) -> RecordedRound:
    """Return the round with an endless shoe, so that no card is refused as impossible.

    A preview leaves no record, so anyone could otherwise ask, card by card, what the shoe holds.
    """
    round = recorded.round.copy()
    round.felt.rules, round.first_shoe = replace(round.rules, decks=_ENDLESS), Shoe()
    return recorded._replace(round=round)


def _reading(before: RecordedRound, play: str) -> Reading:
    after = before.playing(play, is_change=True)
    name = re.split("[:@=]", play)[0]
    return Reading(name, None if _reveals_hole_card(before, after) else after)


def _reveals_hole_card(before: RecordedRound, after: RecordedRound) -> bool:
    """Return whether showing the corrected round would reveal a hole card that a reader gave."""
    old, new = before.round, after.round
    if not before.has_a_secret or old.felt.hole in (None, FACE_DOWN):
        return False
    is_turned = not after.has_a_secret or new.hole_mark != old.hole_mark
    up = new.felt.dealer[:1]
    is_same_peek = up == old.felt.dealer[:1] and old.felt.dealer_blackjack is not None
    is_peeked_at = new.felt.dealer_blackjack is not None and up[0].points in (1, 10)
    return is_turned or (is_peeked_at and not is_same_peek)
