"""The exact chance of each line of a side bet, found by listing every set of ranks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import perm, prod

from tables.blackjack.cards import RANKS, SUITS, Card, count, is_blackjack, parse_card
from tables.blackjack.pay_tables import COLOURS, NO_LINE, Line, Shown, by_suiting
from tables.blackjack.rules import Rules
from tables.blackjack.side_bets import SideBet

_RANK_CARDS = tuple(map(parse_card, RANKS))
Cards = tuple[Card, ...]


class _Shoe:
    """A shoe that some cards have left. One that left with no suit may have had any."""

    def __init__(self, rules: Rules, without: Cards) -> None:
        self.copies = {
            rank: {s: rules.decks - without.count(parse_card(rank + s)) for s in SUITS}
            for rank in rules.ranks
        }
        self.left = Counter({rank: rules.decks * len(SUITS) for rank in rules.ranks})
        self.left.subtract(card.rank for card in without)

    def chance_of(self, cards: Cards) -> Fraction:
        """Return the chance that the next cards have these ranks, in this order."""
        ranks = Counter(card.rank for card in cards)
        ways = prod(perm(self.left[rank], taken) for rank, taken in ranks.items())
        return Fraction(ways, perm(self.left.total(), len(cards)) or 1)

    def suitings(self, cards: Cards) -> list[Fraction]:
        """Return the chance of each of the SUITINGS, for cards of these ranks."""
        ranks = Counter(card.rank for card in cards).items()

        def ways(suits: set[str]) -> int:
            return prod(perm(sum(self.copies[r][s] for s in suits), taken) for r, taken in ranks)

        every, one_suit = ways(set(SUITS)), [ways({suit}) for suit in SUITS]
        one_colour = sum(map(ways, COLOURS))
        each = (*one_suit, one_colour - sum(one_suit), every - one_colour)
        return [Fraction(some, every) for some in each]


@lru_cache(maxsize=256)
def chances(bet: SideBet, rules: Rules, without: Cards = ()) -> Mapping[Line, Fraction]:
    """Return how often each line is the one that is paid, NO_LINE included."""
    shoe, found = _Shoe(rules, without), dict.fromkeys((*bet.lines, NO_LINE), Fraction(0))
    for shown, chance in _deals(bet, rules, shoe):
        lines = by_suiting(bet.lines, shown)
        if len(set(lines)) == 1:
            found[lines[0]] += chance
            continue
        for line, share in zip(lines, shoe.suitings(shown.cards), strict=True):
            found[line] += chance * share
    return found


def house_edge(bet: SideBet, rules: Rules, without: Cards = ()) -> Fraction:
    """Return the share of a stake that the house keeps."""
    paid = (share * Fraction(*line.pays) for line, share in chances(bet, rules, without).items())
    return -sum(paid, Fraction(0))


def _deals(bet: SideBet, rules: Rules, shoe: _Shoe) -> Iterator[tuple[Shown, Fraction]]:
    """Yield each set of ranks that a bet may be paid on, with its chance."""
    if bet.cards == "dealer":
        for cards, orders in _dealers_hands(rules.dealer_hits_soft_17).items():
            if chance := orders * shoe.chance_of(cards):
                has_blackjack = len(cards) == 2 and is_blackjack(*cards)
                yield Shown(cards, count(cards)[0], dealer_blackjack=has_blackjack), chance
        return
    asks = any(line.dealer_blackjack is not None for line in bet.lines)
    ups = [(up,) for up in _RANK_CARDS] if bet.cards == "seat-and-up" else [()]
    for pair in combinations_with_replacement(_RANK_CARDS, 2):
        for up in ups:
            cards, orders = (*up, *pair), len(set(pair))
            chance = orders * shoe.chance_of(cards)
            rest = _completing_blackjack(up) if asks and chance else []
            with_blackjack = orders * sum((shoe.chance_of(cards + r) for r in rest), Fraction(0))
            for is_so, share in ((True, with_blackjack), (False, chance - with_blackjack)):
                if share:
                    yield Shown(cards, count(cards)[0], dealer_blackjack=is_so), share


def _completing_blackjack(up: Cards) -> list[Cards]:
    """Return each way for the dealer to get blackjack, from the up card or from no card."""
    hands = [(a, b) for a in up or _RANK_CARDS for b in _RANK_CARDS if is_blackjack(a, b)]
    return [hand[len(up) :] for hand in hands]


@cache
def _dealers_hands(hits_soft_17: bool) -> Mapping[Cards, int]:
    """Return each set of ranks that the dealer can finish with, and in how many orders."""
    finished: dict[Cards, int] = defaultdict(int)
    drawing: dict[Cards, int] = {(): 1}
    while drawing:
        before, drawing = drawing, defaultdict(int)
        for cards, orders in before.items():
            for card in _RANK_CARDS:
                hand = tuple(sorted((*cards, card)))
                total, soft = count(hand)
                draws = total < 17 or (total == 17 and soft and hits_soft_17)
                (drawing if draws else finished)[hand] += orders
    return finished
