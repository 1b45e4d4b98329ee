"""What the choices in a round are worth, from a calculator's shoe."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tables.blackjack import choices, claims
from tables.blackjack.cards import Card, value_of
from tables.blackjack.entries import DECISIONS, Action, Entry
from tables.blackjack.felt import Felt, Hand, Stage, Standing, Wager
from tables.blackjack.round import Round
from tables.blackjack.spots import BETTORS
from tables.odds.calculator import UNSPLIT, Calculator, State
from tables.odds.play import best_of

NO_INSURANCE = "no-insurance"
_SPLIT = Action("split")


class Choice(NamedTuple):
    hand: Hand
    wager: Wager
    showing: tuple[Card, ...]
    values: dict[str, float]  # of all that was legal, in first bets
    taken: str
    worth: float  # of what was taken. It differs from its value if that was for less than in full.

    @property
    def cost(self) -> float:
        """What the choice lost against the best one, in minor units."""
        return (max(self.values.values()) - self.worth) * self.wager.bet


def state_of(hand: Hand, felt: Felt) -> State:
    """Return what the calculator asks of a hand's past. A double counts once it has its card."""
    if not (hand.split or hand.doubled_on or hand.matches):
        return UNSPLIT
    is_new = hand.split and hand.numbers[0] > 0  # the seat's first card stays with its first bet
    return State(
        split=hand.split,
        free=is_new and value_of(hand.cards[0]) in felt.rules.free_splits,
        doubled=0 < hand.doubled_on < len(hand.cards),
        matched=_has_matched(hand, felt),
    )


def _has_matched(hand: Hand, felt: Felt) -> bool:
    claim = claims.lasting_bonus(felt, hand)
    return claim is not None and claim.reading.line is not None


def values_in_turn(felt: Felt, calculator: Calculator) -> dict[str, float]:
    hand = felt.hands[felt.turn]
    values = calculator.values(hand.cards, felt.dealer, state_of(hand, felt))
    if "split" in values and choices.objection(felt, _SPLIT):  # the seat has all its hands
        return {name: value for name, value in values.items() if name != "split"}
    return values


def best(felt: Felt, calculator: Calculator) -> str:
    """Return the action that the calculator's own figures assume."""
    values = values_in_turn(felt, calculator)
    if felt.hands[felt.turn].split and "split" in values:
        return "split"
    return best_of(values)


def made_in(round: Round, calculator: Calculator) -> Iterator[Choice]:
    return made_at(_turns(round), calculator)


def _turns(round: Round) -> Iterator[tuple[Felt, Entry]]:
    again = round.afresh(round.bets)
    for entry, mark in zip(round.entries, round.marks, strict=True):
        yield again.felt, entry
        again.carry_out(entry, mark)


def made_at(turns: Iterable[tuple[Felt, Entry]], calculator: Calculator) -> Iterator[Choice]:
    """Yield each bettor's choices. Bets behind are taken to follow the hand's decisions in full.

    Raises Malformed if a ruling let in a card that the shoe lacks.
    """
    for felt, entry in turns:
        if felt.stage is Stage.DECISION and (name := _decision(entry)):
            hand, values = felt.hands[felt.turn], values_in_turn(felt, calculator)
            added = entry.amount if isinstance(entry, Action) else None
            share = (1 + added / hand.wagers[0].bet) / 2 if added else 1
            for wager in _bettors(hand):
                yield Choice(hand, wager, felt.dealer, values, name, values[name] * share)
        elif entry == Action("close-insurance"):
            playing = (hand for hand in felt.hands if hand.standing is not Standing.VOID)
            yield from (_protection(felt, h, w, calculator) for h in playing for w in _bettors(h))


def _bettors(hand: Hand) -> Iterator[Wager]:
    return (wager for wager in hand.wagers if wager.spot in BETTORS)


def _decision(entry: Entry) -> str | None:
    if isinstance(entry, Card) or entry.name == "accept-card":
        return "hit"
    return entry.name if entry.name in DECISIONS else None


def _protection(felt: Felt, hand: Hand, wager: Wager, calculator: Calculator) -> Choice:
    """Return a bettor's choice about insurance. Each value is what it adds to the hand's own."""
    blackjack = calculator.chance_of_blackjack(hand.cards, felt.dealer[0])
    each = (3 * blackjack - 1) / wager.bet  # for a minor unit of insurance
    values = {NO_INSURANCE: 0.0, "insure": each * choices.full_insurance(wager.bet, felt.rules)}
    if hand.standing is Standing.NATURAL and felt.rules.even_money:
        wins, stake = felt.rules.blackjack_pays
        values["even-money"] = 1 - (1 - blackjack) * wins / stake
    insured = sum(b.amount for b in felt.insurance if (b.seat, b.spot) == (hand.seat, wager.spot))
    taken = "even-money" if wager.even_money else "insure" if insured else NO_INSURANCE
    worth = each * insured if insured else values[taken]
    return Choice(hand, wager, felt.dealer, values, taken, worth)
