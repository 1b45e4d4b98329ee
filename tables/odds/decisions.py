"""What the choices in a round are worth, from a calculator's shoe."""

from collections.abc import Iterator
from typing import NamedTuple

from tables.blackjack import choices
from tables.blackjack.cards import Card
from tables.blackjack.entries import DECISIONS, Action, Entry
from tables.blackjack.felt import Felt, Hand, Stage, Standing
from tables.blackjack.round import Round
from tables.blackjack.spots import MAIN
from tables.odds.calculator import Calculator
from tables.odds.play import best_of

NO_INSURANCE = "no-insurance"


class Choice(NamedTuple):
    hand: Hand
    showing: tuple[Card, ...]
    values: dict[str, float]  # of all that was legal, in first bets
    taken: str
    worth: float  # of what was taken. It differs from its value if that was for less than in full.

    @property
    def cost(self) -> float:
        """Against the best, in minor units."""
        return (max(self.values.values()) - self.worth) * self.hand.wagers[0].bet


def values_in_turn(felt: Felt, calculator: Calculator) -> dict[str, float]:
    hand = felt.hands[felt.turn]
    values = calculator.values(hand.cards, felt.dealer, split=hand.split)
    offered = {action.name for action in choices.offered(felt)}
    return {name: value for name, value in values.items() if name in offered}


def best(felt: Felt, calculator: Calculator) -> str:
    """The play that the calculator's own figures assume."""
    values = values_in_turn(felt, calculator)
    if felt.hands[felt.turn].split and "split" in values:
        return "split"
    return best_of(values)


def made_in(round: Round, calculator: Calculator) -> Iterator[Choice]:
    """Those of the main bets. Raises Malformed if a ruling let in a card that the shoe lacks."""
    again = round.afresh(round.bets)
    for entry, mark in zip(round.entries, round.marks, strict=True):
        felt = again.felt
        if felt.stage is Stage.DECISION and (name := _decision(entry)):
            hand, values = felt.hands[felt.turn], values_in_turn(felt, calculator)
            added = entry.amount if isinstance(entry, Action) else None
            share = (1 + added / hand.wagers[0].bet) / 2 if added else 1
            yield Choice(hand, felt.dealer, values, name, values[name] * share)
        elif entry == Action("close-insurance"):
            playing = (hand for hand in felt.hands if hand.standing is not Standing.VOID)
            yield from (_protection(felt, hand, calculator) for hand in playing)
        again.carry_out(entry, mark)


def _decision(entry: Entry) -> str | None:
    if isinstance(entry, Card) or entry.name == "accept-card":
        return "hit"
    return entry.name if entry.name in DECISIONS else None


def _protection(felt: Felt, hand: Hand, calculator: Calculator) -> Choice:
    """Each value is what it adds to the hand's own."""
    wager, blackjack = hand.wagers[0], calculator.chance_of_blackjack(hand.cards, felt.dealer[0])
    each = (3 * blackjack - 1) / wager.bet  # for a minor unit of insurance
    values = {NO_INSURANCE: 0.0, "insure": each * choices.full_insurance(wager.bet, felt.rules)}
    if hand.standing is Standing.NATURAL and felt.rules.even_money:
        wins, stake = felt.rules.blackjack_pays
        values["even-money"] = 1 - (1 - blackjack) * wins / stake
    insured = sum(bet.amount for bet in felt.insurance if (bet.seat, bet.spot) == (hand.seat, MAIN))
    taken = "even-money" if wager.even_money else "insure" if insured else NO_INSURANCE
    return Choice(hand, felt.dealer, values, taken, each * insured if insured else values[taken])
