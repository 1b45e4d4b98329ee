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
    found = dict.fromkeys((*bet.lines, NO_LINE), Fraction(0))
    for line, _, chance in _outcomes(bet, rules, _Shoe(rules, without)):
        found[line] += chance
    return found


def house_edge(bet: SideBet, rules: Rules, without: Cards = ()) -> Fraction:
    """Return the share of a stake that the house keeps."""
    paid = (share * Fraction(*line.pays) for line, share in chances(bet, rules, without).items())
    return -sum(paid, Fraction(0))


@lru_cache(maxsize=64)
def effects_of_removal(bet: SideBet, rules: Rules) -> Mapping[str, float]:
    """Return how the house's edge changes when one card of each rank leaves a full shoe.

    That multiplies the chance of any set of cards by a simple ratio, so one pass gives them all.
    """
    size, copies = rules.cards_in_shoe, rules.decks * len(SUITS)
    common, own = 0.0, dict.fromkeys(rules.ranks, 0.0)
    for line, drawn, chance in _outcomes(bet, rules, _Shoe(rules, ())):
        kept = -float(chance) * line.pays[0] / line.pays[1]
        scaled = kept * size / max(size - len(drawn), 1)
        common += scaled - kept
        for card in drawn:
            own[card.rank] -= scaled / copies
    return {rank: common + change for rank, change in own.items()}


def _outcomes(bet: SideBet, rules: Rules, shoe: _Shoe) -> Iterator[tuple[Line, Cards, Fraction]]:
    """Yield each line with the cards that decide on it, and a term of its chance."""
    for shown, drawn, orders in _deals(bet, rules):
        if chance := orders * shoe.chance_of(drawn):
            lines = by_suiting(bet.lines, shown)
            shares = shoe.suitings(shown.cards) if len(set(lines)) > 1 else [Fraction(1)]
            yield from (
                (ln, drawn, chance * share) for ln, share in zip(lines, shares, strict=False)
            )


def _deals(bet: SideBet, rules: Rules) -> Iterator[tuple[Shown, Cards, int]]:
    """Yield what a bet may be paid on, all the cards that takes, and their number of orders.

    A seat's cards first come as if the dealer had no blackjack. Each blackjack is then taken off.
    """
    if bet.cards == "dealer":
        for cards, orders in _dealers_hands(rules.dealer_hits_soft_17).items():
            has_blackjack = len(cards) == 2 and is_blackjack(*cards)
            yield Shown(cards, count(cards)[0], dealer_blackjack=has_blackjack), cards, orders
        return
    asks = any(line.dealer_blackjack is not None for line in bet.lines)
    ups: list[Cards] = [(up,) for up in _RANK_CARDS] if bet.cards == "seat-and-up" else [()]
    for pair in combinations_with_replacement(_RANK_CARDS, 2):
        for up in ups:
            cards, orders = (*up, *pair), len(set(pair))
            shown = Shown(cards, count(cards)[0])
            yield shown, cards, orders
            for rest in _completing_blackjack(up) if asks else ():
                yield shown, cards + rest, -orders
                yield shown._replace(dealer_blackjack=True), cards + rest, orders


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
