"""Cards that are missing from a set, or have been added to it.

Card by card, the test compares a full shoe's chance of what came with that of a shoe that has been
tampered with. It does not bet on hole cards, since whether one is turned depends on what it is.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from audit.protection.survey.evidence import Clue, Test
from audit.protection.survey.groups import GROUPS, in_full_shoe
from audit.protection.survey.shoe import SurveyedShoe
from audit.protection.survey.subjects import Who
from tables.blackjack.cards import DECK, SUITS
from tables.blackjack.rules import Rules
from tables.odds.hands import Ints, Reals

Flags = NDArray[np.bool_]

# A group, the share of it that is added or taken away, and how much is staked on that.
_CHANGES = [
    *(("T", -share, stake) for share, stake in ((1 / 16, 8), (1 / 8, 24), (1 / 4, 6), (2 / 3, 2))),
    *(
        (name, way * share, 2)
        for name in ("high", "small")
        for way in (-1, 1)
        for share in (0.1, 0.3)
    ),
    *(("T", share, 3) for share in (1 / 8, 1 / 3)),
    *((rank, share, 0.7) for rank in "A23456789" for share in (-0.6, -0.25, 0.3, 0.8)),
    *((suit, share, 0.7) for suit in SUITS for share in (-0.15, 0.15)),
]
_GROUP_OF = np.array([list(GROUPS).index(name) for name, _, _ in _CHANGES])
_SHARES = np.array([share for _, share, _ in _CHANGES])[:, None]
_BELONGS = np.array([[card in group for card in DECK] for group in GROUPS.values()])
_VALUES = [card.points - 1 for card in DECK]
_IS_SUIT = np.array([name in SUITS for name in GROUPS])
# A card with no suit stands as a spade, and its shoe says nothing of suits.
_PLACES = {c: n for n, c in enumerate(DECK)} | {
    c._replace(suit=""): n for n, c in enumerate(DECK[:13])
}

TEST = Test.of(
    "short-shoe", [(f"{'few' if share < 0 else 'many'}-{name}", s) for name, share, s in _CHANGES]
)


def clues(shoe: SurveyedShoe) -> Iterator[Clue]:
    belongs, is_fair, is_known = _cards(shoe)
    if shoe.uncounted or not is_fair.any():
        return
    rules = shoe.game.rules
    size, full = rules.cards_in_shoe, _members(rules).sum(1, keepdims=True)
    left = (full - belongs.cumsum(1) + belongs)[:, is_fair]
    total, came = (size - np.arange(len(is_fair)))[is_fair], belongs[:, is_fair]
    change = np.ceil(np.abs(_SHARES) * full[_GROUP_OF]) * np.sign(_SHARES)
    fair = _log_chance(came, left, total)
    tampered = _log_chance(came[_GROUP_OF], left[_GROUP_OF] + change, total + change)
    logs = (tampered - fair[_GROUP_OF]) * is_known[_GROUP_OF]
    # For each group by itself, as if it came too seldom here because cards of it are missing.
    missing = (full[:, 0] - came.mean(1) * size) * size / np.maximum(size - full[:, 0], 1)
    effects = _members(rules) @ shoe.game.effects()[_VALUES] / np.maximum(full[:, 0], 1)
    wagered = sum(stake.wagered for round in shoe.rounds for stake in round.stakes.values())
    worth = (missing * effects)[_GROUP_OF] * wagered
    who = Who(table=shoe.table, cards=shoe.rounds[0].cards)
    yield Clue(TEST, who, logs, len(shoe.rounds), worth)


def seen(shoe: SurveyedShoe) -> tuple[int, dict[str, int]]:
    """Return how many cards were a fair sample, and how many of those each group had."""
    belongs, is_fair, is_known = _cards(shoe)
    counts = zip(GROUPS, belongs[:, is_fair].sum(1).tolist(), is_known, strict=True)
    return int(is_fair.sum()), {name: count for name, count, known in counts if known}


def expected(group: str, rules: Rules, sample: int) -> tuple[float, float]:
    """Return the mean and the variance of a group's count in a sample from a full shoe."""
    cards, own = rules.cards_in_shoe, in_full_shoe(group, rules)
    drawn = min(sample, cards)
    variance = own * drawn * (cards - own) * (cards - drawn) / (cards**2 * (cards - 1))
    return own * drawn / cards, variance


@lru_cache(maxsize=8)
def _members(rules: Rules) -> Ints:
    """Return how many of each card each group has in a full shoe."""
    members: Ints = _BELONGS * [rules.decks * (card.rank in rules.ranks) for card in DECK]
    return members


def _cards(shoe: SurveyedShoe) -> tuple[Flags, Flags, Flags]:
    """Return each card's groups, which cards are a fair sample, and which groups can be tested."""
    cards = [card for round in shoe.rounds for card in round.seen]
    is_fair = [n != round.hole for round in shoe.rounds for n in range(len(round.seen))]
    has_suits = all(card.suit for card in cards)
    belongs = _BELONGS[:, [_PLACES[card] for card in cards]]
    is_known = (~_IS_SUIT | has_suits) & _members(shoe.game.rules).any(1)
    return belongs, np.array(is_fair, bool), is_known


def _log_chance(came: Flags, left: Ints | Reals, total: Ints | Reals) -> Reals:
    """Return the log chance of these cards. None is impossible, so one typo proves nothing."""
    inside, outside = np.maximum(left, 0.5), np.maximum(total - left, 0.5)
    logs: Reals = np.log(np.where(came, inside, outside) / (inside + outside)).sum(1)
    return logs
