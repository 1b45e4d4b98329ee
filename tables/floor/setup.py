"""A table's set-up, in the form that its stream holds."""

from functools import lru_cache
from math import gcd
from typing import Annotated, NamedTuple, Self

import msgspec

from tables.blackjack.money import parse_amount
from tables.blackjack.rules import Rules
from tables.blackjack.spots import BETTORS, SIDES
from tables.floor.hours import VenueTerms
from tables.models import House, RuleSet, Table
from tables.models.table import OWN_LIMITS, CardsFrom
from tables.records.envelope import Data
from tables.records.payloads import decoded, encoded
from tables.records.rule_sets import PostedRules, StoredRuleSet
from tables.wording.money import stored

_MOST_GIVEN_BACK = 40  # bounds the search for a set of chips that no house would have


class TableFacts(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What the trail says of a table's row. A new field's default is what older tables did."""

    currency: str
    decimals: Annotated[int, msgspec.Meta(ge=0, le=8)]
    rule_set: Data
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

    @staticmethod
    def of_row(table: Table) -> "TableFacts":
        house = House.current()
        own_limits = {name: getattr(table, name) for pair in OWN_LIMITS.values() for name in pair}
        lowest, highest = table.supervisors_range
        return TableFacts(
            currency=house.currency,
            decimals=house.decimals,
            rule_set=rule_set_data(table.rules),
            seats=table.seats,
            min_bet=stored(table.min_bet),
            max_bet=stored(table.max_bet),
            lowest_min_bet=stored(lowest),
            highest_max_bet=stored(highest),
            max_is_for_seat=table.max_is_for_seat,
            **{name: stored(limit) for name, limit in own_limits.items() if limit},
            cards_from=str(table.cards_from),
            code_map=table.code_map_id,
            burns=table.burns,
            continuous=table.continuous,
            approve_corrections=table.approve_corrections,
            training=table.training,
            quick_undo=table.quick_undo,
            implied_stands=table.implied_stands,
            lone=table.lone,
            venue=table.venue_id,
            terminal=table.terminal,
            cashes_chips=table.cashes_chips,
            cash_float=stored(table.cash_float) if table.cash_float else None,
        )


class StoredChip(msgspec.Struct):
    value: str
    colour: str


class SetupFacts(TableFacts, kw_only=True):
    """A table's own stream has the chips and its venue's terms too, so it needs no other row."""

    chips: list[StoredChip]
    terms: VenueTerms | None = None


class Chips(NamedTuple):
    values: tuple[int, ...]  # the largest first
    decimals: int

    def making(self, amount: int) -> list[tuple[int, int]]:
        """Each chip's value and count, the largest first. What no chip makes up comes last."""
        left, counts = _fewest(self.values, amount)
        stacks = [(value, count) for value, count in zip(self.values, counts, strict=True) if count]
        return [*stacks, (left, 1)] if left else stacks

    def make(self, amount: int) -> bool:
        """Whether some of these chips add up to the amount."""
        return not _fewest(self.values, amount)[0]


@lru_cache(maxsize=4096)
def _fewest(values: tuple[int, ...], amount: int) -> tuple[int, tuple[int, ...]]:
    """What is left over, as little as can be, and how many of each chip, as few as can be.

    Taking the largest chip first will not do: with 5, 2.50 and 1, it leaves 0.50 of an 8.
    """
    if not values:
        return amount, ()
    value, smaller = values[0], values[1:]
    # With more than this of it given back, some smaller chips would add up to whole ones of it.
    spare = min(_MOST_GIVEN_BACK, sum(each // gcd(value, each) for each in smaller))
    most, ways = amount // value, []
    for count in range(most, max(most - spare, 0) - 1, -1):
        left, counts = _fewest(smaller, amount - count * value)
        ways.append((left, (count, *counts)))
    return min(ways, key=lambda way: (way[0], sum(way[1])))


class Setup(NamedTuple):
    """The set-up as play uses it, with amounts in minor units."""

    currency: str
    decimals: int
    posted: PostedRules
    seats: int
    min_bet: int
    max_bet: int
    chips: Chips
    reads: bool
    burns: bool
    continuous: bool
    approve_corrections: bool
    data: Data  # as it was stored, for each carry to repeat
    max_is_for_seat: bool = False
    training: bool = False
    quick_undo: bool = False
    implied_stands: bool = False
    lone: bool = False
    terminal: bool = False
    cashes_chips: bool = False
    cash_float: str | None = None
    terms: VenueTerms | None = None

    @classmethod
    def parse(cls, data: Data) -> Self:
        facts = decoded(data, SetupFacts)
        decimals = facts.decimals
        return cls(
            currency=facts.currency,
            decimals=decimals,
            posted=PostedRules.parse(facts.rule_set, decimals),
            seats=facts.seats,
            min_bet=parse_amount(facts.min_bet, decimals),
            max_bet=parse_amount(facts.max_bet, decimals),
            chips=Chips(tuple(parse_amount(c.value, decimals) for c in facts.chips), decimals),
            reads=facts.cards_from in (CardsFrom.READER, CardsFrom.SCANNER),
            burns=facts.burns,
            continuous=facts.continuous,
            approve_corrections=facts.approve_corrections,
            data=data,
            max_is_for_seat=facts.max_is_for_seat,
            training=facts.training,
            quick_undo=facts.quick_undo and not facts.approve_corrections,
            implied_stands=facts.implied_stands,
            lone=facts.lone,
            terminal=facts.terminal,
            cashes_chips=facts.cashes_chips,
            cash_float=facts.cash_float,
            terms=facts.terms,
        )

    def limits(self, spot: str, rules: Rules) -> tuple[int, int]:
        """Where a kind of bet has none of its own, one chip up to the table's maximum."""
        if spot in BETTORS:
            return self.min_bet, self.max_bet
        low, high = (self.data.get(name) for name in OWN_LIMITS[SIDES.get(spot, spot)])
        return (
            parse_amount(low, self.decimals) if low else rules.smallest_chip,
            parse_amount(high, self.decimals) if high else self.max_bet,
        )


def rule_set_data(rule_set: RuleSet) -> Data:
    return encoded(StoredRuleSet(rule_set.name, rule_set.version, rule_set.data))
