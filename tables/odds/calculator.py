"""The house's edge, and what each action is worth, for one rule set and one shoe."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from tables.blackjack.cards import Card, count, is_blackjack
from tables.blackjack.pay_tables import Line
from tables.blackjack.rules import Rules
from tables.errors import Malformed
from tables.odds import holdings, legal, shoes, splits
from tables.odds.hands import row_of
from tables.odds.play import Outlook, Play, best_of
from tables.odds.reachable import follow
from tables.odds.shares import Shares
from tables.odds.stakes import SINGLE

# Each rule is in one of these two, and a test fails for any that is not.
COUNTED = (
    "decks", "peek", "dealer_hits_soft_17", "blackjack_pays", "dealer_wins_ties", "double_on",
    "double_ace_as_one", "double_after_split", "split_by", "max_hands", "resplit_aces",
    "hit_split_aces", "split_21_pushes_blackjack", "triple_seven_wins", "surrender",
    "dealer_blackjack_takes", "hit_soft_21", "double_split_ten_ace", "second_card_after_insurance",
    "removed_ranks", "double_cards", "must_hit_to", "surrender_against", "rescue",
    "dealer_22_pushes", "blackjack_always_wins", "free_doubles", "free_splits", "bonuses",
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
    "own_side_bets": (),
    **dict.fromkeys(("side_bets", "pairs_pays", "poker_pays", "over_under_pays"), ()),
}
LEAST_POINTS = 41  # with which an unsplit hand and the dealer's can always be finished

Cards = Sequence[Card]
Points = tuple[int, ...]
Mapper = Callable[[Callable[[Card], float], list[Card]], Iterable[float]]


class State(NamedTuple):
    """What counts of a hand's past, beside its cards."""

    split: bool = False
    free: bool = False  # the house staked it in a split
    doubled: bool = False  # it got its last card for a double
    matched: bool = False  # it has had a bonus that plays on


UNSPLIT = State()


class Calculator:
    """The odds of one rule set and one shoe. Each part is worked out when it is first needed."""

    def __init__(self, rules: Rules, without: Iterable[Card] = ()) -> None:
        self.rules, self.shoe = game_of(rules), shoes.full(rules)
        self.without = tuple(shoes.take(self.shoe, card) for card in without)
        self.copies = shoes.copies(rules, self.without)
        if sum(card.points * n for card, n in self.shoe.items()) < LEAST_POINTS:
            raise Malformed("The shoe has too few cards left to be sure of finishing a round.")
        self.shares = cache(partial(Shares, shoe=self.shoe, copies=self.copies))
        self._outlooks: dict[Points, Outlook] = {}
        self._plays: dict[tuple[Points, bool, bool], Play] = {}
        self._splits: dict[Points, dict[int, splits.Split]] = {}

    def edge(self) -> float:
        """Return the house's expected share of the first bet."""
        return -sum(chance * self.worth(hand, showing) for chance, showing, hand in self._deals())

    def worth(self, hand: Cards, showing: Cards) -> float:
        """Return the expected net of a seat's first two cards, before any peek."""
        is_natural, (wins, stake) = is_blackjack(*hand), self.rules.blackjack_pays
        if is_natural and self.rules.blackjack_always_wins:
            return wins / stake
        if len(showing) > 1 and is_blackjack(*showing):
            return -float(not is_natural)
        play, row = self.play(_points(showing)), row_of(*_points(hand))
        if is_natural:
            return (1 - play.outlook.blackjack.item(row)) * wins / stake
        worth: float = play.outlook.goes_on.item(row) - 1
        for holding, share in play.shares.ways(tuple(hand)).items():
            best = max(self._values(play, holding, hand, showing).values(), default=0)
            worth += share * (play.earned.item(holding) + best)
        return worth

    def values(self, hand: Cards, showing: Cards, state: State = UNSPLIT) -> dict[str, float]:
        """Return the expected net of each legal action, given that a peek found no blackjack.

        A split hand is valued as if it were alone on its seat. Where a suit is not given and a
        bonus may hang on it, the values are averages.
        """
        split, free, doubled, matched = state
        self._check(hand, showing)
        hand = tuple(shoes.meant(self.shoe, card) for card in hand)
        play = self.play(_points(showing), split, free)
        if not (goes_on := play.outlook.goes_on.item(row_of(*_points(hand)))):
            raise Malformed("From this shoe the dealer is sure to have blackjack.")
        if not (ways := play.shares.ways(hand, matched)):
            raise Malformed("The shoe cannot give that hand.")
        each = [(self._values(play, h, hand, showing, doubled), share) for h, share in ways.items()]
        playing = [(values, share) for values, share in each if values]
        whole = goes_on * sum(share for _, share in playing)
        names = playing[0][0] if playing else ()
        return {name: sum(own[name] * share for own, share in playing) / whole for name in names}

    def bonus_chances(self) -> dict[Line, float]:
        """Return how many times a seat's round is paid by each of the bonuses, on average."""
        if not self.rules.bonuses:
            return {}
        held = holdings.of(self.rules, False)
        times, starts = np.zeros(len(held.lines)), dict[Play, Any]()
        for chance, showing, hand in self._deals():
            if is_blackjack(*hand) or (len(showing) > 1 and is_blackjack(*showing)):
                continue
            play = self.play(_points(showing))
            start = starts.setdefault(play, np.zeros((1, held.live)))
            for holding, share in play.shares.ways(tuple(hand)).items():
                best = best_of(self._values(play, holding, hand, showing))
                if best in legal.ACTIONS:
                    start[0, holding] += chance * share
                    continue
                goes_on = play.outlook.goes_on[held.rows[holding]]
                times[held.lasting[SINGLE, holding]] += chance * share * goes_on
                if best == "split":
                    split, pair = self._split(play, holding, hand, showing)
                    times += chance * share * split.lines(pair)
        for play, start in starts.items():
            stakings, reached, chances = follow(held, play.options, play.taken, play.draws(), start)
            goes_on = play.outlook.goes_on[held.rows[reached]]
            times += (chances[:, 0] * goes_on) @ held.made(stakings, reached)
        return {line: float(times[held.lines.index(line)]) for line in self.rules.bonuses}

    def effects_of_removal(self, each: Mapper = map) -> dict[str, float]:
        """Return how the house's edge changes when one card of each rank leaves the shoe.

        `each` is a `map` that may share the work out.
        """
        tells_tens = holdings.of(self.rules, False).tells_tens
        alike, stands_for = dict[object, Card](), {}
        for card, left in (+self.shoe).items():
            key = card if tells_tens else (card.points, left * (self.rules.split_by == "rank"))
            stands_for[card.rank] = alike.setdefault(key, card)
        edge, cards = self.edge(), list(alike.values())
        edges = each(lambda card: Calculator(self.rules, [*self.without, card]).edge(), cards)
        without = dict(zip(cards, edges, strict=True))
        return {rank: without[card] - edge for rank, card in stands_for.items()}

    def chance_of_blackjack(self, hand: Cards, up: Card) -> float:
        """Return the dealer's chance of blackjack before any peek, given only these cards."""
        left = shoes.less(self.shoe, [*hand, up])
        return sum(n for card, n in left.items() if is_blackjack(up, card)) / left.total()

    def shown_under(self, up: Card) -> int:
        """Return how many of the dealer's cards lie face up while the players decide."""
        return 2 if self.rules.second_card_after_insurance and up.points == 1 else 1

    def play(self, showing: Points, split: bool = False, free: bool = False) -> Play:
        """Return the best play of every hand against cards of these points."""
        if showing not in self._outlooks:
            shoe = shoes.by_points(self.shoe)
            counts = np.array([n - showing.count(card.points) for card, n in shoe.items()])
            self._outlooks[showing] = Outlook(self.rules, counts, showing)
        if (key := (showing, split, free)) not in self._plays:
            shares = self.shares(holdings.of(self.rules, split))
            self._plays[key] = Play(self._outlooks[showing], shares, split, free)
        return self._plays[key]

    def _check(self, hand: Cards, showing: Cards) -> None:
        shoes.less(self.shoe, [*hand, *showing])
        if len(hand) < 2 or count(tuple(hand))[0] > 21:
            raise Malformed("A hand has two cards or more, and is not bust.")
        if showing and self.shown_under(showing[0]) > len(showing):
            raise Malformed("Under an ace these rules show the dealer's second card, so give both.")
        if not showing or self.shown_under(showing[0]) < len(showing):
            raise Malformed("The dealer shows one card.")
        if len(showing) > 1 and is_blackjack(*showing):
            raise Malformed("The dealer has blackjack, so there is nothing to decide.")

    def _deals(self) -> Iterator[tuple[float, Cards, Cards]]:
        """Yield each deal's chance, what the dealer shows, and the player's two cards."""
        by_rank = self.rules.split_by == "rank" or holdings.of(self.rules, False).tells_tens
        shoe = self.shoe if by_rank else shoes.by_points(self.shoe)
        for up_chance, (up,) in shoes.draws(shoe, 1):
            for chance, more in shoes.draws(shoes.less(shoe, [up]), self.shown_under(up) - 1):
                for hand_chance, hand in shoes.draws(shoes.less(shoe, [up, *more]), 2):
                    yield up_chance * chance * hand_chance, (up, *more), hand

    def _values(
        self, play: Play, holding: int, hand: Cards, showing: Cards, doubled: bool = False
    ) -> dict[str, float]:
        points = _points(hand)
        values = play.values(holding, points, doubled)
        is_pair = hand[0].rank == hand[1].rank or self.rules.split_by == "value"
        if values and is_pair and "split" in legal.options(self.rules, points, play.split).actions:
            split, pair = self._split(play, holding, hand, showing)
            values["split"] = split.value(pair)
        return values

    def _split(
        self, play: Play, holding: int, hand: Cards, showing: Cards
    ) -> tuple[splits.Split, splits.Pair]:
        if (key := _points(showing)) not in self._splits:
            self._splits[key] = splits.of_each_pair(partial(self.play, key, True))
        first, held = hand[0], play.holdings
        left = int(play.outlook.shoe[first.points - 1])
        if self.rules.split_by == "rank":
            left = self.shoe[first._replace(suit="")] - sum(c.rank == first.rank for c in showing)
        matched = bool(holding % held.twins or held.lasting[SINGLE, holding])
        return self._splits[key][first.points], splits.Pair(left - 2, matched, play.free)


def game_of(rules: Rules) -> Rules:
    """Return the rules with all that leave the odds alone reset, so that equal games are equal."""
    return replace(rules, **NEUTRAL, decimals=0)


def full_shoe(rules: Rules) -> Calculator:
    """Return the cached calculator of a full shoe under these rules."""
    return _kept(game_of(rules))


_kept = lru_cache(maxsize=2)(Calculator)


def _points(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(card.points for card in cards)
