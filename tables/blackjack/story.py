"""A round's entries as they now stand, each with the hand that it went to."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.blackjack.cards import Card
from tables.blackjack.entries import DECISIONS, Entry, Ruling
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

    @property
    def card(self) -> Card | None:
        """The card that it put on the felt, if any."""
        if isinstance(self.entry, Ruling):
            return self.entry.card if self.entry.name == "accept-card" else None
        return self.entry if isinstance(self.entry, Card) else None


def lines(round: Round) -> Iterator[Line]:
    again = round.afresh(round.bets)
    for position, (entry, mark) in enumerate(zip(round.entries, round.marks, strict=True), 1):
        step = next_of(again)
        if isinstance(entry, Card):
            is_hit = again.felt.stage is Stage.DECISION
            yield Line(position, mark, entry, step.seat, step.hand, step.face_down, is_hit)
        elif entry.name in (*DECISIONS, "accept-card"):
            yield Line(position, mark, entry, step.seat, step.hand, step.face_down, False)
        else:
            yield Line(position, mark, entry, entry.seat, None, False, False)
        again.carry_out(entry, mark)
