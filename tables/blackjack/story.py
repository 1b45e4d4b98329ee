"""A round's entries as they now stand, each with the hand that it went to."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.blackjack.cards import Card
from tables.blackjack.entries import DECISIONS, Action, Entry
from tables.blackjack.felt import Stage
from tables.blackjack.prompts import next_of
from tables.blackjack.round import Round


class Line(NamedTuple):
    position: int
    mark: int
    entry: Entry
    seat: int | None  # None for the dealer, or for the whole table
    hand: int | None
    is_hole: bool
    is_hit: bool  # a card that was taken as a hit with no decision before it


def lines(round: Round) -> Iterator[Line]:
    again = Round.begin(round.rules, round.bets)
    for position, (entry, mark) in enumerate(zip(round.entries, round.marks, strict=True), 1):
        step = next_of(again)
        if isinstance(entry, Card):
            is_hit = again.felt.stage is Stage.DECISION
            yield Line(position, mark, entry, step.seat, step.hand, step.face_down, is_hit)
        elif isinstance(entry, Action) and entry.name in DECISIONS:
            yield Line(position, mark, entry, step.seat, step.hand, False, False)
        else:
            is_hole = step.face_down and entry.name == "accept-card"
            yield Line(position, mark, entry, entry.seat, None, is_hole, False)
        again.carry_out(entry, mark)
