"""Side bets: which line of a pay table some cards make, and how often each comes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, prod

from tables.blackjack.cards import DECK, RANKS, SPELLINGS, SUITS, Card

Odds = tuple[int, int]
PayTable = tuple[tuple[str, Odds], ...]  # the best line first

USUAL_PAYS = {
    "pairs": {"same-suit": 25, "same-colour": 12, "mixed": 6},
    "poker": {"suited-trips": 100, "straight-flush": 40, "trips": 30, "straight": 10, "flush": 5},
    "over-under": {"over-13": 1, "under-13": 1},
}
NO_LINE = "no-line"
_STRAIGHTS = {frozenset((RANKS + "A")[low : low + 3]) for low in range(12)}


def line_of(spot: str, cards: tuple[Card, ...]) -> str:
    """Return the best line that these cards make. They must have suits where suits matter."""
    ranks, suits = frozenset(c.rank for c in cards), {card.suit for card in cards}
    if spot == "pairs" and len(ranks) == 1:
        one_colour = suits in ({"h", "d"}, {"s", "c"})
        return "same-suit" if len(suits) == 1 else "same-colour" if one_colour else "mixed"
    if spot == "poker":
        if len(ranks) == 1:
            return "suited-trips" if len(suits) == 1 else "trips"
        if ranks in _STRAIGHTS:
            return "straight-flush" if len(suits) == 1 else "straight"
        return "flush" if len(suits) == 1 else NO_LINE
    total = sum(card.points for card in cards)
    return spot if spot == ("over-13" if total > 13 else "under-13") and total != 13 else NO_LINE


@lru_cache(maxsize=4096)
def known_line(spot: str, cards: tuple[Card, ...], pays: PayTable) -> str | None:
    """Return the line that these cards make, or None while a missing suit could change the pay."""
    faces = [[c] if c.suit else [SPELLINGS[c.rank.lower() + s] for s in SUITS] for c in cards]
    lines, odds = {line_of(spot, each) for each in product(*faces)}, dict(pays)
    if len({odds.get(line) for line in lines}) > 1:
        return None
    return next((line for line in reversed(odds) if line in lines), NO_LINE)


@lru_cache(maxsize=64)
def frequencies(
    spot: str, decks: int, without: tuple[Card, ...] = ()
) -> Mapping[str, int | Fraction]:
    """Return how many of a shoe's sets of cards make each line.

    A card that has left with no suit is as likely to be any of its rank, so then these are means.
    """
    copies = {card: decks - without.count(card) for card in DECK}
    unsuited = Counter(card.rank for card in without if not card.suit)
    of_rank = {rank: sum(n for card, n in copies.items() if card.rank == rank) for rank in unsuited}
    counts: dict[str, int | Fraction] = defaultdict(int)
    for cards in combinations_with_replacement(DECK, 3 if spot == "poker" else 2):
        ways: int | Fraction = prod(comb(copies[card], cards.count(card)) for card in set(cards))
        for rank in {card.rank for card in cards} & unsuited.keys() if ways else ():
            taken = sum(card.rank == rank for card in cards)
            ways *= Fraction(
                comb(of_rank[rank] - unsuited[rank], taken), comb(of_rank[rank], taken)
            )
        counts[line_of(spot, cards)] += ways
    return counts


def house_edge(spot: str, decks: int, pays: PayTable, without: tuple[Card, ...] = ()) -> Fraction:
    """Return the share of a stake that the house keeps, off the top of a shoe."""
    counts = frequencies(spot, decks, without)
    paid = sum(counts[line] * Fraction(*odds) for line, odds in pays)
    return Fraction(counts[NO_LINE] - paid) / sum(counts.values())
