"""Choices that suit the dealer's hole card better than someone who cannot see it could manage.

However badly a person plays, their choices say nothing of the hole card. So the test bets on the
cards under which those choices make sense, at the odds that the shoe gave for them.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from audit.protection.survey.evidence import Clue, Test
from audit.protection.survey.game import Game
from audit.protection.survey.rounds import SurveyedRound
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who
from tables.blackjack.cards import count
from tables.blackjack.entries import DECISIONS
from tables.odds import holdings
from tables.odds.decisions import NO_INSURANCE, Choice
from tables.odds.hands import POINTS, Reals, row_of
from tables.odds.legal import card_of
from tables.odds.play import Outlook, Play, best_of

# How often the card is seen, and how boldly the test bets on that.
_SEES, _BOLDNESS = np.array([[0.6, 0.6, 0.15], [1, 0.4, 0.7]])[:, :, None]
_SLIPS = 0.02  # how likely someone who sees nothing is to take each action but the best
_CAUTION = 0.25  # how often someone who sees the card plays as if they did not
_NEAR = 0.05  # in first bets: actions this close in value are hard to choose between
_IS_TEN = POINTS == 10
_SAYS_NOTHING: tuple[Reals, Reals] = np.ones(10), np.zeros(10)  # a sense and a gain
# Two cards for each total, hard and soft.
_HANDS = {
    count((card_of(a), card_of(b))): (a, b)
    for a, b in combinations_with_replacement(range(1, 11), 2)
}

TEST = Test.of("hole-card", [("choices", 1)] * len(_SEES))


class Reading(NamedTuple):
    """Each part has a figure for each value that the hole card might have."""

    sense: Reals  # how much likelier the choices are for someone who sees it
    gain: Reals  # what they bring against play by the book, in minor units
    possible: Reals
    hole: int  # the place of the value that it did have
    is_by_the_book: bool


def clues(shoe: SurveyedShoe) -> Iterator[Clue]:
    by_bettor = {who: own for who in shoe.stakes if (own := list(readings(shoe, who)))}
    if not by_bettor:
        return
    places, each = zip(*chain(*by_bettor.values()), strict=True)
    sense, gain, possible, hole, _ = map(np.array, zip(*each, strict=True))
    chances, rows = left_after(shoe, list(places), hole) * possible, np.arange(len(hole))
    stakes_on = (1 - _SEES[..., None] + _SEES[..., None] * sense) ** _BOLDNESS[..., None]
    fair = (stakes_on * chances).sum(-1) / chances.sum(-1)
    figures = np.vstack([np.log(stakes_on[:, rows, hole] / fair), gain[rows, hole]])
    firsts = np.cumsum([0, *map(len, by_bettor.values())])[:-1]
    for who, summed in zip(by_bettor, np.add.reduceat(figures.T, firsts), strict=True):
        yield Clue(TEST, who, summed[:-1], len(shoe.stakes[who]), float(summed[-1]))


def left_after(shoe: SurveyedShoe, places: list[int], holes: list[int] | Reals) -> Reals:
    """Return what the hole card of each of these rounds could have been, given every other card."""
    left: Reals = np.maximum(shoe.game.full - shoe.gone[places] - shoe.dealt[places], 0) + 0.0
    is_seen = [shoe.rounds[place].hole is not None for place in places]
    left[np.arange(len(places)), holes] += is_seen
    return np.maximum(left, 0.01)


def readings(shoe: SurveyedShoe, who: Who) -> Iterator[tuple[int, Reading]]:
    """Yield what each of a bettor's choices says of the hole card, with its round's place."""
    for place, stake in shoe.stakes[who].items():
        round = shoe.rounds[place]
        if not (round.has_hole_card and stake.choices and round.dealer_blackjack is not None):
            continue
        if offers := [choice for choice in stake.choices if choice.taken not in DECISIONS]:
            yield place, _insurance(offers, round)
        decisions = stake.choices[len(offers) :]
        if decisions and round.hole is not None and not round.dealer_blackjack:
            yield place, _decisions(decisions, round.seen[round.hole].points, round.game)


def _insurance(offers: list[Choice], round: SurveyedRound) -> Reading:
    """Read an insurance choice. The peek settles it, so any non-ten stands for an unseen card."""
    insured = sum(offer.wager.bet for offer in offers if offer.taken != NO_INSURANCE)
    sense = np.where(_IS_TEN, 10, 0.2) if insured else np.where(_IS_TEN, _CAUTION, 1.1)
    points = 10 if round.dealer_blackjack else 1
    hole = points if round.hole is None else round.seen[round.hole].points
    return Reading(sense, insured * np.where(_IS_TEN, 1, -0.5), np.ones(10), hole - 1, not insured)


def _decisions(choices: list[Choice], hole: int, game: Game) -> Reading:
    up, (sense, gain), by_the_book = choices[0].showing[0].points, _SAYS_NOTHING, True
    for hand, wager, _, values, taken, _ in choices:
        book = best_of(values)
        own = _judged(game, up, hand.total, hand.soft, tuple(values), book, taken)
        sense = own[0] if sense is _SAYS_NOTHING[0] else sense * own[0]
        if taken != book:  # or there is no gain
            gain, by_the_book = gain + own[1] * wager.bet, False
    return Reading(sense, gain, _possible(up), hole - 1, by_the_book)


@lru_cache(maxsize=10)
def _possible(up: int) -> Reals:
    return np.where(up * POINTS == 10, POINTS + up != 11, 1.0)


@lru_cache(maxsize=16384)
def _judged(
    game: Game, up: int, total: int, soft: bool, legal: tuple[str, ...], book: str, taken: str
) -> tuple[Reals, Reals]:
    """Return how much sense a decision makes, and its gain, for each hole card.

    Splits say nothing.
    """
    known = _knowing(game).get((total, soft), {})
    actions = [action for action in legal if action in known]
    if book not in actions or taken not in actions:
        return _SAYS_NOTHING
    values = {action: known[action][up - 1] for action in actions}
    blind = 1 - _SLIPS * (len(actions) - 1) if taken == book else _SLIPS
    seeing = _softmax(np.array([*values.values()]) / _NEAR)[actions.index(taken)]
    return _CAUTION + (1 - _CAUTION) * seeing / blind, values[taken] - values[book]


def _softmax(scores: Reals) -> Reals:
    """Turn each column of scores into chances that add up to 1."""
    weights = np.exp(scores - scores.max(0))
    chances: Reals = weights / weights.sum(0)
    return chances


@lru_cache(maxsize=8)
def _knowing(game: Game) -> dict[tuple[int, bool], dict[str, Reals]]:
    """Return, for each total and action, its value against each up card and hole card."""
    known: dict[tuple[int, bool], dict[str, Reals]] = {total: {} for total in _HANDS}
    # Either card may be the up card, and what a bonus adds hardly hangs on the hole card.
    rules = replace(game.rules, surrender_against="any", bonuses=(), triple_seven_wins=False)
    shares = game.shares(holdings.of(rules, False))

    @cache
    def against(dealers: tuple[int, int]) -> dict[tuple[int, bool], dict[str, float]]:
        play = Play(Outlook(rules, game.full, dealers), shares, split=False, free=False)
        return {total: play.values(row_of(*hand), hand) for total, hand in _HANDS.items()}

    for up, hole in set(combinations_with_replacement(range(1, 11), 2)) - {(1, 10)}:
        for total, own in against(_HANDS[count((card_of(up), card_of(hole)))]).items():
            for action, value in own.items():
                values = known[total].setdefault(action, np.zeros((10, 10)))
                values[up - 1, hole - 1] = values[hole - 1, up - 1] = value
    return known
