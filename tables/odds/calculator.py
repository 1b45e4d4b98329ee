"""The house's edge, and what each action is worth, for one rule set and one shoe."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Any

import numpy as np

from tables.blackjack.cards import DECK, FACE_DOWN, Card, count, is_blackjack
from tables.blackjack.rules import Rules
from tables.errors import Malformed
from tables.odds import legal, splits
from tables.odds.hands import row_of
from tables.odds.play import Play

# Each rule is in one of these two, and a test fails for any that is not.
COUNTED = (
    "decks", "peek", "dealer_hits_soft_17", "blackjack_pays", "dealer_wins_ties", "double_on",
    "double_ace_as_one", "double_after_split", "split_by", "max_hands", "resplit_aces",
    "hit_split_aces", "split_21_pushes_blackjack", "triple_seven_wins", "surrender",
    "dealer_blackjack_takes", "hit_soft_21", "double_split_ten_ace", "second_card_after_insurance",
)  # fmt: skip
# These change nothing for a main bet that is played best, with no insurance and no rounding.
NEUTRAL: dict[str, Any] = {
    "hole_card": "none",  # what counts is whether the dealer peeks
    "split_deal": "in-turn",
    "double_for_less": False,  # never better than both a full double and a hit
    "insurance": "none",
    "even_money": False,
    "smallest_chip": 1,
    "rounding": "down",
    "reshuffle_after": 1,
    "bettors_per_seat": 1,
    "tip_bets": False,
    **dict.fromkeys(("side_bets", "pairs_pays", "poker_pays", "over_under_pays"), ()),
}
LEAST_POINTS = 41  # with which an unsplit hand and the dealer's can always be finished

_RANKS = [Card(card.rank, "", card.points) for card in DECK[:13]]
Ranks = Counter[Card]


class Calculator:
    """The odds of one rule set and one shoe. Each part is worked out when it is first needed."""

    def __init__(self, rules: Rules, without: Iterable[Card] = ()) -> None:
        self.rules, self.shoe = game_of(rules), Ranks(dict.fromkeys(_RANKS, 4 * rules.decks))
        self.without = tuple(_take(self.shoe, card) for card in without)
        for card, copies in Counter(self.without).items():
            if card.suit and copies > rules.decks:
                raise Malformed(f"The shoe has no {card} left.")
        if sum(card.points * n for card, n in self.shoe.items()) < LEAST_POINTS:
            raise Malformed("The shoe has too few cards left to be sure of finishing a round.")
        self._plays: dict[tuple[int, ...], Play] = {}
        self._splits: dict[tuple[int, ...], dict[int, splits.Split]] = {}

    def edge(self) -> float:
        """Return the house's expected share of the first bet."""
        won = 0.0
        for chance, showing, hand in self._deals():
            if len(showing) > 1 and is_blackjack(*showing):
                won -= chance * (not is_blackjack(*hand))
                continue
            play = self._play(showing)
            blackjack = float(play.blackjack[row_of(*_points(hand))])
            if is_blackjack(*hand):
                wins, stake = self.rules.blackjack_pays
                won += chance * (1 - blackjack) * wins / stake
            else:
                best = max(self._values(hand, showing).values())
                won += chance * (best - blackjack * play.showdown.has_peeked)
        return -won

    def values(
        self, hand: Sequence[Card], showing: Sequence[Card], *, split: bool = False
    ) -> dict[str, float]:
        """Return the expected net of each legal action, given that a peek found no blackjack.

        A split hand is valued as the same cards unsplit.
        """
        self._check(hand, showing)
        play = self._play(showing)
        peeked_away = float(play.blackjack[row_of(*_points(hand))]) * play.showdown.has_peeked
        if peeked_away == 1:
            raise Malformed("From this shoe the dealer is sure to have blackjack.")
        values = self._values(hand, showing, split)
        return {name: value / (1 - peeked_away) for name, value in values.items()}

    def effects_of_removal(self) -> dict[str, float]:
        """Return how the house's edge changes when one card of each rank leaves the shoe."""
        edge, effects, known = self.edge(), dict[str, float](), dict[tuple[int, int], float]()
        for card, left in (+self.shoe).items():
            alike = card.points, left * (self.rules.split_by == "rank")
            if alike not in known:
                known[alike] = Calculator(self.rules, [*self.without, card]).edge() - edge
            effects[card.rank] = known[alike]
        return effects

    def chance_of_blackjack(self, hand: Sequence[Card], up: Card) -> float:
        """Return the dealer's chance of blackjack before any peek, given only these cards."""
        left = _less(self.shoe, [*hand, up])
        return sum(n for card, n in left.items() if is_blackjack(up, card)) / left.total()

    def _check(self, hand: Sequence[Card], showing: Sequence[Card]) -> None:
        _less(self.shoe, [*hand, *showing])
        if len(hand) < 2 or count(tuple(hand))[0] > 21:
            raise Malformed("A hand has two cards or more, and is not bust.")
        if showing and self.shown_under(showing[0]) > len(showing):
            raise Malformed("Under an ace these rules show the dealer's second card, so give both.")
        if not showing or self.shown_under(showing[0]) < len(showing):
            raise Malformed("The dealer shows one card.")
        if len(showing) > 1 and is_blackjack(*showing):
            raise Malformed("The dealer has blackjack, so there is nothing to decide.")

    def shown_under(self, up: Card) -> int:
        """Return how many of the dealer's cards lie face up while the players decide."""
        return 2 if self.rules.second_card_after_insurance and up.points == 1 else 1

    def _deals(self) -> Iterator[tuple[float, tuple[Card, ...], tuple[Card, ...]]]:
        """Yield each deal's chance, what the dealer shows, and the player's two cards."""
        # Ranks matter only to a pair of tens.
        shoe = self.shoe if self.rules.split_by == "rank" else _by_points(self.shoe)
        for up_chance, (up,) in _draws(shoe, 1):
            for chance, more in _draws(_less(shoe, [up]), self.shown_under(up) - 1):
                for hand_chance, hand in _draws(_less(shoe, [up, *more]), 2):
                    yield up_chance * chance * hand_chance, (up, *more), hand

    def _play(self, showing: Sequence[Card]) -> Play:
        points = _points(showing)
        if points not in self._plays:
            shoe = _by_points(self.shoe)
            counts = np.array([shoe[card] - points.count(card.points) for card in _RANKS[:10]])
            self._plays[points] = Play(self.rules, counts, points)
        return self._plays[points]

    def _values(
        self, hand: Sequence[Card], showing: Sequence[Card], split: bool = False
    ) -> dict[str, float]:
        play, points, first = self._play(showing), _points(hand), hand[0]
        values, by_rank = play.values(points, split=split), self.rules.split_by == "rank"
        is_pair = "split" in legal.options(self.rules, points, split).actions
        if is_pair and not (by_rank and first.rank != hand[1].rank):
            if (key := _points(showing)) not in self._splits:
                self._splits[key] = splits.of_each_pair(play)
            same = self.shoe[first._replace(suit="")] - sum(c.rank == first.rank for c in showing)
            matching = same if by_rank else int(play.shoe[first.points - 1])
            values["split"] = self._splits[key][first.points].value(matching - 2)
        return values


def game_of(rules: Rules) -> Rules:
    """Return the rules with all that leave the odds alone reset, so that equal games are equal."""
    return replace(rules, **NEUTRAL, decimals=0)


def full_shoe(rules: Rules) -> Calculator:
    """Return the cached calculator of a full shoe under these rules."""
    return _kept(game_of(rules))


_kept = lru_cache(maxsize=2)(Calculator)


def _points(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(card.points for card in cards)


def _by_points(shoe: Ranks) -> Ranks:
    tens = sum(shoe[card] for card in _RANKS[9:])
    return Ranks({card: shoe[card] for card in _RANKS[:9]} | {_RANKS[9]: tens})


def _less(shoe: Ranks, cards: Iterable[Card]) -> Ranks:
    left = shoe.copy()
    for card in cards:
        _take(left, card)
    return left


def _take(shoe: Ranks, card: Card) -> Card:
    """Take a card from the shoe and return it. Once the tens are gone, T takes a court card."""
    if card is FACE_DOWN:
        raise Malformed("A face-down card has no rank to count.")
    if str(card) == "T" and not shoe[card]:
        card = max(_RANKS[9:], key=shoe.__getitem__)
    if not shoe[rank := card._replace(suit="")]:
        raise Malformed(f"The shoe has no {card.rank} left.")
    shoe[rank] -= 1
    return card


def _draws(shoe: Ranks, cards: int) -> Iterator[tuple[float, tuple[Card, ...]]]:
    """Yield each set of so many cards that the shoe can give, with its chance."""
    for drawn in combinations_with_replacement(shoe, cards):
        if ways := prod(comb(shoe[card], drawn.count(card)) for card in set(drawn)):
            yield ways / comb(shoe.total(), cards), drawn
