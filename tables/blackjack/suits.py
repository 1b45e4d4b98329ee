"""Asking for a suit, only where a side bet's payout hangs on it.

Play goes on meanwhile, so a late answer loses no card, but the round does not end without it.
"""

from typing import NamedTuple

from tables.blackjack import settlement
from tables.blackjack.cards import Card
from tables.blackjack.entries import Action
from tables.blackjack.felt import Felt
from tables.blackjack.refusals import Refusal


class Wanted(NamedTuple):
    seat: int | None  # None for the dealer's up card
    rank: str


def wanted(felt: Felt) -> list[Wanted]:
    """Return the cards whose suits are needed. Ask for the first: it may settle the rest."""
    return [
        Wanted(None if bet.spot == "poker" and place == 0 else bet.seat, card.rank)
        for bet in felt.side_bets
        if settlement.side_bet(felt, bet) is None
        for place, card in enumerate(felt.cards_for(bet))
        if not card.suit
    ]


def objection(felt: Felt, action: Action) -> Refusal | None:
    if action.card and Wanted(action.seat, action.card.rank) in wanted(felt):
        return None
    return Refusal("no-suit-needed", "No side bet needs the suit of that card.")


def name(felt: Felt, seat: int | None, card: Card) -> None:
    """Give a card that is on the felt its suit."""
    if seat is None:
        felt.dealer = _suited(felt.dealer, card)
        return
    felt.first_cards = tuple(
        (owner, _suited(cards, card) if owner == seat else cards)
        for owner, cards in felt.first_cards
    )
    for index, hand in enumerate(felt.hands):
        if hand.seat == seat and card._replace(suit="") in hand.cards[: 1 if hand.split else 2]:
            felt.hands[index] = hand._replace(cards=_suited(hand.cards, card))
            return


def _suited(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = cards.index(card._replace(suit=""))
    return (*cards[:place], card, *cards[place + 1 :])
