"""What each seat can expect at any point of a round, so that a change to the record has a value."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from audit.protection.survey.game import Game
from tables.blackjack import pay_tables
from tables.blackjack.cards import Card, count, is_blackjack
from tables.blackjack.felt import Felt, Hand, Standing, Wager
from tables.blackjack.pay_tables import NO_LINE, Shown
from tables.blackjack.round import Round
from tables.blackjack.spots import BETTORS
from tables.odds.calculator import State
from tables.odds.decisions import state_of
from tables.odds.legal import card_of
from tables.odds.stakes import SINGLE, Showdown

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
                yield hand.seat, wager.spot, _expected(hand, wager, felt, game)


def _expected(hand: Hand, wager: Wager, felt: Felt, game: Game) -> float:
    if hand.standing in _LOST:
        return wager.stake * _LOST[hand.standing]
    if odds := _bonus(game, Shown(hand.cards, hand.total, hand.doubled, hand.split)):
        return wager.riding * odds
    if hand.standing is Standing.STOOD and felt.dealer:
        wins, loses = _stood(game, hand.total, _plain(felt.dealer), felt.dealer_blackjack is False)
        return wager.riding * wins - wager.stake * loses
    state = state_of(hand, felt)
    if hand.doubled:
        values = game.values(hand.cards, felt.dealer, state)
        return wager.riding / 2 * (max(values.values()) if state.doubled else values["double"])
    return wager.bet * _open(game, _plain(hand.cards), _plain(felt.dealer), state)


def _plain(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card_of(card.points) for card in cards)


def _bonus(game: Game, shown: Shown) -> float:
    """Return the least odds at which a bonus is sure to end this hand, or 0."""
    is_natural = len(shown.cards) == 2 and shown.total == 21 and not shown.split
    if is_natural or len(shown.cards) < 2 or not game.rules.has_bonuses:
        return 0
    line = pay_tables.read(game.rules.ending_bonuses, shown).lines[-1]
    return 0 if line is NO_LINE else line.pays[0] / line.pays[1]


@lru_cache(maxsize=4096)
def _open(game: Game, cards: tuple[Card, ...], showing: tuple[Card, ...], state: State) -> float:
    if not showing or len(showing) < game.shown_under(showing[0]):
        return _mean(game, lambda card: _open(game, cards, (*showing, card), state))
    if len(cards) < 2:
        return _mean(game, lambda card: _open(game, (*cards, card), showing, state))
    if len(cards) == 2 and is_blackjack(*cards) and not state.split:
        return game.worth(cards, showing)
    if len(showing) > 1 and is_blackjack(*showing):
        return state.free - 1.0
    if values := game.values(cards, showing, state):
        return max(values.values())
    total, _ = count(cards)
    wins, loses = _stood(game, total, showing, False)
    return _bonus(game, Shown(cards, total, split=state.split)) or wins - loses * (not state.free)


@lru_cache(maxsize=4096)
def _stood(
    game: Game, total: int, showing: tuple[Card, ...], no_blackjack: bool
) -> tuple[float, float]:
    """Return a standing hand's chances of winning and of losing."""
    showdown = Showdown(game.rules, tuple(sorted(card.points for card in showing)))
    [ends] = showdown.dealer.ends(game.full[None])
    blackjack = float(showdown.dealer.blackjack(game.full, 0 * game.full))
    wins, net = (float(showdown.nets(free=f)[SINGLE, total, :-2] @ ends) for f in (True, False))
    if no_blackjack:
        return wins / (1 - blackjack), (wins - net) / (1 - blackjack)
    return wins, wins - net + blackjack


def _mean(game: Game, value: Callable[[Card], float]) -> float:
    """Return the mean of a value over the next card."""
    each = [value(card_of(place + 1)) if left else 0 for place, left in enumerate(game.full)]
    return float(np.average(each, weights=game.full))
