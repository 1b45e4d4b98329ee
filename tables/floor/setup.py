"""A table's set-up, in the form that its stream holds."""

from typing import NamedTuple, Self

from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.rules import Rules
from tables.models import House, RuleSet, Table
from tables.models.table import rules_digest
from tables.trail.records import Data


class PostedRules(NamedTuple):
    """One version of a rule set, whole, so that a stream replays with no other row."""

    name: str
    version: int
    digest: str
    rules: Rules
    data: Data

    @classmethod
    def parse(cls, data: Data, decimals: int) -> Self:
        rules = Rules.parse(data["rules"], decimals)
        return cls(data["name"], data["version"], rules_digest(data["rules"]), rules, data)


class Setup(NamedTuple):
    currency: str
    decimals: int
    posted: PostedRules
    seats: int
    min_bet: int
    max_bet: int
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
            data=data,
        )


def rule_set_data(rule_set: RuleSet) -> Data:
    return {"name": rule_set.name, "version": rule_set.version, "rules": rule_set.data}


def table_data(table: Table) -> Data:
    house = House.current()
    return {
        "currency": house.currency,
        "decimals": house.decimals,
        "rule_set": rule_set_data(table.rules),
        "seats": table.seats,
        "min_bet": format_amount(table.min_bet, house.decimals),
        "max_bet": format_amount(table.max_bet, house.decimals),
    }
