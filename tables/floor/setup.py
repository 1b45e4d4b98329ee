"""A table's set-up, in the form that its stream holds."""

from functools import lru_cache
from math import gcd
from typing import Annotated, Any, NamedTuple, Self

import msgspec
from msgspec.structs import asdict

from tables.blackjack.money import parse_amount
from tables.blackjack.rules import Rules
from tables.blackjack.spots import BETTORS, SIDES, SPOTS, kind_of
from tables.floor.hours import VenueTerms
from tables.floor.row_facts import from_columns
from tables.models import House, RuleSet, Table
from tables.models.table import OTHER_LIMITS, OWN_LIMITS, CardsFrom
from tables.records.envelope import Data
from tables.records.payloads import decoded, encoded
from tables.records.rule_sets import PostedRules, StoredRuleSet
from tables.wording.money import stored

_MOST_GIVEN_BACK = 40  # bounds the search for a set of chips that no house would have
# An own side bet with no maximum may win this many times the table's, as a seat nearly can anyway
# by splitting and doubling.
_LARGEST_WIN = 10


class TableFacts(msgspec.Struct, kw_only=True, omit_defaults=True):
    """A table's settings as the trail stores them. Each is filled from the column of its name.

    A new field needs a default, which is how tables behaved before it and must never change.
    """

    currency: str
    decimals: Annotated[int, msgspec.Meta(ge=0, le=8)]
    rule_set: Data | None  # None at a counted table, which has a game instead
    seats: int
    min_bet: str
    max_bet: str
    lowest_min_bet: str
    highest_max_bet: str
    max_is_for_seat: bool
    tip_min: str | None = None
    tip_max: str | None = None
    pairs_min: str | None = None
    pairs_max: str | None = None
    poker_min: str | None = None
    poker_max: str | None = None
    over_under_min: str | None = None
    over_under_max: str | None = None
    cards_from: str
    code_map: int | None
    burns: bool
    continuous: bool
    approve_corrections: bool
    training: bool
    quick_undo: bool = False
    implied_stands: bool = False
    lone: bool = False
    venue: int | None = None
    terminal: bool = False
    cashes_chips: bool = False
    cash_float: str | None = None
    game: str | None = None
    side_bet_min: str | None = None
    side_bet_max: str | None = None

    @staticmethod
    def of_row(table: Table) -> "TableFacts":
        house, (lowest, highest) = House.current(), table.supervisors_range
        zero_is_none = (*OTHER_LIMITS, "cash_float")
        return from_columns(
            TableFacts,
            table,
            currency=house.currency,
            decimals=house.decimals,
            rule_set=rule_set_data(table.rules) if table.rules else None,
            lowest_min_bet=stored(lowest),
            highest_max_bet=stored(highest),
            **{name: None for name in zero_is_none if not getattr(table, name)},
        )


class StoredChip(msgspec.Struct):
    value: str
    colour: str


class SetupFacts(TableFacts, kw_only=True):
    """The settings with the house's chips and the venue's terms, so that play reads no row."""

    chips: list[StoredChip]
    terms: VenueTerms | None = None


class Chips(NamedTuple):
    values: tuple[int, ...]  # the largest first
    decimals: int

    def stacks_for(self, amount: int) -> list[tuple[int, int]]:
        """Return the (value, count) pairs that pay an amount. Any remainder comes last."""
        left, counts = _fewest(self.values, amount)
        stacks = [(value, count) for value, count in zip(self.values, counts, strict=True) if count]
        return [*stacks, (left, 1)] if left else stacks

    def can_pay(self, amount: int) -> bool:
        """Return whether some of these chips add up to the amount."""
        return not _fewest(self.values, amount)[0]


@lru_cache(maxsize=4096)
def _fewest(values: tuple[int, ...], amount: int) -> tuple[int, tuple[int, ...]]:
    """Return the least remainder that chips can leave, and the fewest of each that leave it.

    Taking the largest chip first will not do: with 5, 2.50 and 1, it leaves 0.50 of an 8.
    """
    if not values:
        return amount, ()
    value, smaller = values[0], values[1:]
    # Using fewer still of this chip cannot help: the smaller ones would add up to whole ones of it.
    spare = min(_MOST_GIVEN_BACK, sum(each // gcd(value, each) for each in smaller))
    most, ways = amount // value, []
    for count in range(most, max(most - spare, 0) - 1, -1):
        left, counts = _fewest(smaller, amount - count * value)
        ways.append((left, (count, *counts)))
    return min(ways, key=lambda way: (way[0], sum(way[1])))


class Setup(TableFacts, kw_only=True):
    """The set-up as play uses it: every stored setting, and what is worked out from them."""

    data: Data  # as it was stored, for each carry to repeat
    terms: VenueTerms | None
    posted: PostedRules | None
    chips: Chips
    main_limits: tuple[int, int]  # in minor units
    reads: bool  # whether a reader or a scanner gives the cards

    @classmethod
    def parse(cls, data: Data) -> Self:
        facts = decoded(data, SetupFacts)
        decimals = facts.decimals
        low, high = (parse_amount(limit, decimals) for limit in (facts.min_bet, facts.max_bet))
        worked_out: dict[str, Any] = {
            "posted": posted_rules(facts.rule_set, decimals),
            "chips": Chips(tuple(parse_amount(c.value, decimals) for c in facts.chips), decimals),
            "main_limits": (low, high),
            "reads": facts.cards_from in (CardsFrom.READER, CardsFrom.SCANNER),
            "quick_undo": facts.quick_undo and not facts.approve_corrections,
        }
        return cls(data=data, **asdict(facts) | worked_out)

    def limits(self, spot: str, rules: Rules) -> tuple[int, int]:
        """Return a spot's least and largest bet."""
        if spot in BETTORS:
            return self.main_limits
        texts = (getattr(self, name) for name in limit_names(spot))
        low, high = (parse_amount(text, self.decimals) if text else None for text in texts)
        return other_limits(spot, rules, low, high, self.main_limits[1])


def limit_names(spot: str) -> tuple[str, str]:
    """Return the settings that hold the limits of a tip or a side bet."""
    return OWN_LIMITS[SIDES.get(spot) or kind_of(spot)]


def other_limits(
    spot: str, rules: Rules, low: int | None, high: int | None, max_bet: int
) -> tuple[int, int]:
    """Return the limits of a tip or a side bet, of which the house may have left either empty.

    They are then one chip and the table's maximum. A house's own side bet may pay any odds, so its
    maximum is a round amount that keeps its best line's win within bounds.
    """
    chip = rules.smallest_chip
    if high or spot in SPOTS or spot not in rules.sides:
        return low or chip, high or max_bet
    pays, to = rules.sides[spot].lines[0].pays
    safe = _LARGEST_WIN * max_bet * to // pays
    rounded = safe - safe % 10 ** (len(str(safe)) - 1)
    return low or chip, min(max_bet, max(rounded - rounded % chip, low or chip))


def posted_rules(rule_set: Data | None, decimals: int) -> PostedRules | None:
    return None if rule_set is None else PostedRules.parse(rule_set, decimals)


def rule_set_data(rule_set: RuleSet) -> Data:
    return encoded(StoredRuleSet(rule_set.name, rule_set.version, rule_set.data))
