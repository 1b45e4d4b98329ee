"""Seeded rounds through the real engine, played as the calculator would play them."""

from collections.abc import Iterator
from math import lcm
from random import Random
from typing import NamedTuple

import numpy as np

from tables.blackjack.cards import Card
from tables.blackjack.entries import Action
from tables.blackjack.felt import Stage
from tables.blackjack.round import Round
from tables.blackjack.rules import Rules
from tables.blackjack.spots import Bet
from tables.errors import Malformed
from tables.odds import decisions
from tables.odds.calculator import Calculator

ROUNDS = 20_000


class Spread(NamedTuple):
    """How widely results vary, in first bets."""

    standard_deviation: float  # of one seat's round
    covariance: float  # between two seats in one round
    rounds: int


def spread(rules: Rules, calculator: Calculator, rounds: int = ROUNDS) -> Spread:
    covariances = np.cov(list(nets(rules, calculator, 2, rounds)), rowvar=False)
    return Spread(float(covariances.diagonal().mean() ** 0.5), float(covariances[0, 1]), rounds)


def nets(
    rules: Rules, calculator: Calculator, seats: int, rounds: int, seed: int = 0
) -> Iterator[list[float]]:
    """Yield each round's nets by seat, in first bets."""
    bet = _unrounded_bet(rules)
    for round in played(rules, calculator, seats, rounds, seed):
        yield [net / bet for net in round.nets().values()]


def played(
    rules: Rules, calculator: Calculator, seats: int, rounds: int, seed: int = 0
) -> Iterator[Round]:
    """Yield finished rounds, each from a freshly shuffled shoe."""
    bets = [Bet(seat, _unrounded_bet(rules)) for seat in range(1, seats + 1)]
    random = Random(seed)
    cards = _suited(calculator, random) if rules.bonuses else list(calculator.shoe.elements())
    for _ in range(rounds):
        round, shoe = Round.begin(rules, bets), _shuffled(cards, random)
        while not round.is_over:
            if round.felt.stage is Stage.DECISION:
                round.play(Action(decisions.best(round.felt, calculator)))
            elif round.felt.stage is Stage.INSURANCE:
                round.play(Action("close-insurance"))
            else:
                round.play(next(shoe))
        yield round


def _unrounded_bet(rules: Rules) -> int:
    """Return a bet on which no payout is rounded."""
    odds = rules.blackjack_pays, *(line.pays for line in rules.bonuses)
    return 2 * lcm(*(stake for _, stake in odds)) * rules.smallest_chip


def _suited(calculator: Calculator, random: Random) -> list[Card]:
    """Return the shoe's cards with their suits. Any that left with no suit is drawn by lot."""
    cards = list(calculator.copies.elements())
    return [
        card
        for rank, left in calculator.shoe.items()
        for card in random.sample([each for each in cards if each.rank == rank.rank], left)
    ]


def _shuffled(cards: list[Card], random: Random) -> Iterator[Card]:
    """Yield the cards in a random order, shuffling only as many as are dealt."""
    for dealt in range(len(cards)):
        other = random.randrange(dealt, len(cards))
        cards[dealt], cards[other] = cards[other], cards[dealt]
        yield cards[dealt]
    raise Malformed("The shoe has too few cards for a simulation with two seats.")
