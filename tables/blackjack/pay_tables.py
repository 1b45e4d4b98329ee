"""Pay tables, for bonuses and side bets alike: which line some cards make.

The cards' suits, and whether the dealer has blackjack, may not be known yet. So a table is asked
which lines are still possible, and a payout is decided once all of those pay the same.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tables.blackjack.cards import RANKS, SUITS, Card
from tables.frozen import Frozen

Odds = tuple[int, int]
COLOURS = ({"s", "c"}, {"h", "d"})
# All that a line can ask of some cards' suits is which of these they are: all of one suit, both
# suits of one colour, or both colours.
SUITINGS = (*SUITS, "colour", "mixed")
_MET_BY = {"": SUITINGS, "same": tuple(SUITS), "colour": (*SUITS, "colour")}


class Shown(Frozen, frozen=True, gc=False):
    """Some cards, with everything else that a line may ask about them."""

    cards: tuple[Card, ...]
    total: int
    doubled: bool = False
    split: bool = False
    dealer_blackjack: bool | None = False  # None until the whole table can know


class Line(NamedTuple):
    """One line of a pay table. A condition that is left at its default asks nothing."""

    name: str
    pays: Odds
    ranks: str = ""  # as `ranks_of` writes them
    of_a_kind: int = 0
    straight: bool | None = None
    total: tuple[int, ...] = ()
    hard_total: tuple[int, ...] = ()
    bust: bool | None = None
    suits: str = ""
    cards_from: int = 0
    doubled: bool | None = None
    split: bool | None = None
    dealer_blackjack: bool | None = None
    plays_on: bool = False
    built_in: bool = False  # its name is one of Pitbook's own words, and not the house's

    def fits(self, shown: Shown) -> bool:
        """Return whether every condition holds, apart from the suits."""
        cards = shown.cards
        return (
            len(cards) >= self.cards_from
            and (not self.total or shown.total in self.total)
            and self.bust in (None, shown.total > 21)
            and self.doubled in (None, shown.doubled)
            and self.split in (None, shown.split)
            and self.dealer_blackjack in (None, shown.dealer_blackjack)
            and (not self.hard_total or sum(card.points for card in cards) in self.hard_total)
            and (not self.ranks or self.ranks == ranks_of(cards))
            and (not self.of_a_kind or _most_of_a_kind(cards) >= self.of_a_kind)
            and (self.straight is None or self.straight == _is_straight(cards))
        )

    def fits_suiting(self, suiting: str) -> bool:
        return suiting in _MET_BY.get(self.suits, (self.suits,))

    def as_data(self) -> dict[str, object]:
        """Return the line as a rule set has it, without the conditions that ask nothing."""
        given = {
            name: list(value) if isinstance(value, tuple) else value
            for name, default in self._field_defaults.items()
            if (value := getattr(self, name)) != default
        }
        return {"name": self.name, "pays": "{}:{}".format(*self.pays), **given}


PayTable = tuple[Line, ...]  # the first line that holds is the one that is paid
NO_LINE = Line("no-line", (-1, 1), built_in=True)


def best_first(lines: Iterable[Line]) -> PayTable:
    return tuple(sorted(lines, key=lambda line: -Fraction(*line.pays)))


def ranks_of(cards: Iterable[Card]) -> str:
    return " ".join(sorted((card.rank for card in cards), key=RANKS.index))


def by_suiting(table: PayTable, shown: Shown) -> tuple[Line, ...]:
    """Return the line that these ranks would make with each of the SUITINGS."""
    fitting = [line for line in table if line.fits(shown)]
    if not fitting:
        return (NO_LINE,) * len(SUITINGS)
    return tuple(next((ln for ln in fitting if ln.fits_suiting(s)), NO_LINE) for s in SUITINGS)


class Reading(NamedTuple):
    """What a pay table makes of some cards, with what is known of them so far."""

    lines: PayTable  # those that are still possible, the best first
    needs_suit: bool = False
    needs_dealer: bool = False

    @property
    def line(self) -> Line | None:
        """The line that is paid, which may be NO_LINE, or None while the pay is undecided."""
        return None if self.needs_suit or self.needs_dealer else self.lines[-1]


@lru_cache(maxsize=16384)  # every later entry of a round asks again
def read(table: PayTable, shown: Shown) -> Reading:
    cases = (True, False) if shown.dealer_blackjack is None else (shown.dealer_blackjack,)
    every = [by_suiting(table, shown._replace(dealer_blackjack=case)) for case in cases]
    if all(line is NO_LINE for lines in every for line in lines):
        return Reading((NO_LINE,))
    places = [SUITINGS.index(suiting) for suiting in _possible_suitings(shown.cards)]
    possible = [[lines[place] for place in places] for lines in every]
    pays = [[line.pays for line in lines] for lines in possible]
    return Reading(
        tuple(line for line in (*table, NO_LINE) if any(line in lines for lines in possible)),
        needs_suit=any(len(set(each)) > 1 for each in pays),
        needs_dealer=pays[0] != pays[-1],
    )


def _possible_suitings(cards: tuple[Card, ...]) -> list[str]:
    known = {card.suit for card in cards if card.suit}
    unknown = sum(not card.suit for card in cards)
    possible = [suit for suit in SUITS if known <= {suit}]
    if any(known <= colour and len(colour - known) <= unknown for colour in COLOURS):
        possible.append("colour")
    if sum(not known & colour for colour in COLOURS) <= unknown:
        possible.append("mixed")
    return possible


def _most_of_a_kind(cards: tuple[Card, ...]) -> int:
    return max(Counter(card.rank for card in cards).values())


def _is_straight(cards: tuple[Card, ...]) -> bool:
    ace_low = ranks_of(cards).replace(" ", "")
    ace_high = ace_low[1:] + "A" if ace_low[0] == "A" else ace_low
    return ace_low in RANKS or ace_high in RANKS[1:] + "A"
