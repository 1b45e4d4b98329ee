"""What each seat can expect at any point of a round, so that a change to the record has a value."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from audit.protection.survey.game import DECK, Game
from tables.blackjack.cards import Card, is_blackjack
from tables.blackjack.felt import Felt, Hand, Standing
from tables.blackjack.round import Round
from tables.blackjack.spots import BETTORS
from tables.odds.legal import card_of
from tables.odds.stakes import Showdown

_CARDS = [card_of(points) for points in range(1, 11)]
_LOST = {Standing.BUST: -1.0, Standing.SURRENDERED: -0.5}


def expected_nets(round: Round, game: Game) -> dict[int, float]:
    """Return each seat's net so far, plus what best play from a full shoe expects of the rest."""
    nets = {seat: float(net) for seat, net in round.nets().items()}
    for seat, _, net in _undecided(round, game):
        nets[seat] += net
    return nets


def expected_main_nets(round: Round, game: Game) -> dict[tuple[int, str], float]:
    """Return the expected net of each seat and bettor, from the main game alone."""
    decided = [(line.seat, line.spot, line.net) for line in round.payouts() if line.by_the_rules]
    nets: dict[tuple[int, str], float] = defaultdict(float)
    for seat, spot, net in (*decided, *_undecided(round, game)):
        if spot in BETTORS:
            nets[seat, spot] += net
    return nets


def _undecided(round: Round, game: Game) -> Iterator[tuple[int, str, float]]:
    felt, decided = round.felt, {line.wager for line in round.payouts()}
    for index, hand in enumerate(felt.hands if round.closing is None else ()):
        for wager in hand.wagers:
            if (hand.seat, wager.spot, felt.hand_number(index), True) not in decided:
                yield hand.seat, wager.spot, wager.stake * _for_each_staked(hand, felt, game)


def _for_each_staked(hand: Hand, felt: Felt, game: Game) -> float:
    if hand.standing in _LOST:
        return _LOST[hand.standing]
    if hand.standing is Standing.STOOD and felt.dealer:
        return _stood(game, hand.total, felt.dealer, felt.dealer_blackjack is False)
    if hand.doubled:
        return game.values(hand.cards, felt.dealer, split=hand.split)["double"] / 2
    cards, showing = (tuple(card_of(c.points) for c in own) for own in (hand.cards, felt.dealer))
    return _open(game, cards, showing, hand.split)


@lru_cache(maxsize=4096)
def _open(game: Game, cards: tuple[Card, ...], showing: tuple[Card, ...], split: bool) -> float:
    if not showing or len(showing) < game.shown_under(showing[0]):
        return _mean([_open(game, cards, (*showing, card), split) for card in _CARDS])
    if len(cards) < 2:
        return _mean([_open(game, (*cards, card), showing, split) for card in _CARDS])
    is_natural = len(cards) == 2 and is_blackjack(*cards) and not split
    if len(showing) > 1 and is_blackjack(*showing):
        return -float(not is_natural)
    blackjack = game.chance_of_blackjack(cards, showing[0]) if len(showing) == 1 else 0
    if is_natural:
        wins, stake = game.rules.blackjack_pays
        return (1 - blackjack) * wins / stake
    values = game.values(cards, showing, split=split)
    return max(values.values()) if values else _stood(game, 21, showing, False)


def _stood(game: Game, total: int, showing: tuple[Card, ...], no_blackjack: bool) -> float:
    showdown = Showdown(game.rules, tuple(sorted(card.points for card in showing)))
    [ends] = showdown.dealer.ends(game.full[None])
    played, blackjack = float(showdown.nets[total] @ ends), 1 - float(ends.sum())
    return played / (1 - blackjack) if no_blackjack else played - blackjack


def _mean(by_next_card: list[float]) -> float:
    return float(np.average(by_next_card, weights=DECK))
