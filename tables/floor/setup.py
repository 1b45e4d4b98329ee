"""A table's set-up, in the form that its stream holds."""

from typing import NamedTuple, Self

from tables.blackjack.money import parse_amount
from tables.blackjack.rules import Rules
from tables.blackjack.spots import BETTORS, SIDES
from tables.floor.posted import PostedRules
from tables.models import Chip, House, RuleSet, Table
from tables.models.table import OWN_LIMITS, CardsFrom
from tables.money import stored
from tables.trail.records import Data


class Chips(NamedTuple):
    values: tuple[int, ...]  # the largest first
    decimals: int

    def making(self, amount: int) -> list[tuple[int, int]]:
        """Each chip's value and count, the largest first. What no chip makes up comes last."""
        stacks = []
        for value in self.values:
            count, amount = divmod(amount, value)
            if count:
                stacks.append((value, count))
        return [*stacks, (amount, 1)] if amount else stacks


class Setup(NamedTuple):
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
    data: Data

    @classmethod
    def parse(cls, data: Data) -> Self:
        decimals = data["decimals"]
        return cls(
            currency=data["currency"],
            decimals=decimals,
            posted=PostedRules.parse(data["rule_set"], decimals),
            seats=data["seats"],
            min_bet=parse_amount(data["min_bet"], decimals),
            max_bet=parse_amount(data["max_bet"], decimals),
            chips=Chips(
                tuple(parse_amount(chip["value"], decimals) for chip in data["chips"]), decimals
            ),
            reads=data["cards_from"] in (CardsFrom.READER, CardsFrom.SCANNER),
            burns=data["burns"],
            continuous=data["continuous"],
            approve_corrections=data["approve_corrections"],
            data=data,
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
    return {"name": rule_set.name, "version": rule_set.version, "rules": rule_set.data}


def chip_data(chip: Chip) -> Data:
    return {"value": stored(chip.value), "colour": chip.colour}


def table_data(table: Table) -> Data:
    house = House.current()
    own_limits = {name: getattr(table, name) for pair in OWN_LIMITS.values() for name in pair}
    return {
        "currency": house.currency,
        "decimals": house.decimals,
        "rule_set": rule_set_data(table.rules),
        "seats": table.seats,
        "min_bet": stored(table.min_bet),
        "max_bet": stored(table.max_bet),
        "lowest_min_bet": stored(table.lowest_min_bet or 0),
        "highest_max_bet": stored(table.highest_max_bet or 0),
        "max_is_for_seat": table.max_is_for_seat,
        **{name: stored(v) for name, v in own_limits.items() if v},
        "chips": [chip_data(chip) for chip in Chip.objects.filter(in_use=True)],
        "cards_from": str(table.cards_from),
        "code_map": table.code_map_id,
        "burns": table.burns,
        "continuous": table.continuous,
        "approve_corrections": table.approve_corrections,
        "training": table.training,
    }
