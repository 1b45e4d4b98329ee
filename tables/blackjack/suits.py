"""Asking for a suit, only while a payout hangs on it.

Play waits for a suit that decides whether a hand ends. Otherwise it goes on meanwhile, so that a
late answer loses no card, but the round does not end without the answer.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tables.blackjack import claims
from tables.blackjack.cards import Card
from tables.blackjack.entries import Action
from tables.blackjack.felt import Felt, Stage, Standing
from tables.blackjack.refusals import Refusal


class Wanted(NamedTuple):
    seat: int | None  # None for the dealer
    rank: str
    hand: int | None  # its number among the seat's hands, from 1
    place: int  # among that hand's cards, or the dealer's, from 0


def wanted(felt: Felt) -> list[Wanted]:
    """Return the cards whose suits are needed. Ask for the first: it may settle the rest."""
    if felt.is_ruled or not (felt.side_bets or felt.rules.bonuses):
        return []
    if all(card.suit for card in felt.cards()):
        return []
    return [
        _located(felt, *its_id, card)
        for claim in _claims(felt)
        if claim and claim.reading.needs_suit
        for its_id, card in zip(claim.ids, claim.shown.cards, strict=True)
        if not card.suit
    ]


def objection(felt: Felt, action: Action) -> Refusal | None:
    if action.card and _asked_for(felt, action.seat, action.card):
        return None
    return Refusal("no-suit-needed", "No side bet needs the suit of that card.")


def name(felt: Felt, seat: int | None, card: Card) -> None:
    """Give its suit to the first card of this seat and rank whose suit is wanted."""
    asked = _asked_for(felt, seat, card)
    if asked and asked.hand:
        index = [i for i, hand in enumerate(felt.hands) if hand.seat == seat][asked.hand - 1]
        hand = felt.hands[index]
        felt.hands[index] = hand._replace(cards=_with(hand.cards, asked.place, card))
    elif asked:
        felt.dealer = _with(felt.dealer, asked.place, card)


def _claims(felt: Felt) -> Iterator[claims.Claim | None]:
    if felt.stage is Stage.SUIT:
        yield claims.ending_bonus(felt, felt.hands[felt.turn])
    yield from (claims.side_bet(felt, bet) for bet in felt.side_bets if not felt.is_void(bet.seat))
    for hand in felt.hands:
        if hand.standing is Standing.BONUS:
            yield claims.ending_bonus(felt, hand)
        if hand.matches and hand.standing is not Standing.VOID:
            yield claims.lasting_bonus(felt, hand)


def _located(felt: Felt, seat: int | None, number: int, card: Card) -> Wanted:
    for its_number, hand in enumerate(felt.hands_of(seat), 1):
        if number in hand.numbers:
            return Wanted(seat, card.rank, its_number, hand.numbers.index(number))
    return Wanted(None, card.rank, None, number)


def _asked_for(felt: Felt, seat: int | None, card: Card) -> Wanted | None:
    return next((one for one in wanted(felt) if (one.seat, one.rank) == (seat, card.rank)), None)


def _with(cards: tuple[Card, ...], place: int, card: Card) -> tuple[Card, ...]:
    return (*cards[:place], card, *cards[place + 1 :])
