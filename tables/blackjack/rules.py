"""A rule set, and which combinations of rules contradict each other."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, Self

from tables.blackjack.money import as_decimal, format_amount
from tables.blackjack.refusals import Malformed
from tables.blackjack.rule_values import PAY_TABLES, read_rule
from tables.blackjack.side_bets import USUAL_PAYS, PayTable
from tables.blackjack.spots import BETTORS, SIDES, TIP
from tables.errors import Phrase, nearest, quoted

SEATS = 7
# The rules that a rule set may leave out. A new rule goes here, with the value that plays as
# before, since the rule sets that houses have stored do not name it. In `Rules` it goes last.
LEFT_OUT: dict[str, Any] = {
    "bettors_per_seat": 1,
    "tip_bets": False,
    "side_bets": [],
    **{name: USUAL_PAYS[game] for game, name in PAY_TABLES.items()},
    "hit_soft_21": False,
    "double_split_ten_ace": False,
    "second_card_after_insurance": False,
}


@dataclass(frozen=True, slots=True)
class Rules:
    decks: int
    hole_card: Literal["none", "after-up", "before-up"]
    peek: tuple[str, ...]
    dealer_hits_soft_17: bool
    blackjack_pays: tuple[int, int]
    dealer_wins_ties: tuple[int, ...]
    insurance: Literal["none", "half", "up-to-half"]
    even_money: bool
    double_on: Literal["any"] | tuple[int, ...]
    double_ace_as_one: bool
    double_for_less: bool
    double_after_split: bool
    split_by: Literal["value", "rank"]
    split_deal: Literal["at-once", "in-turn"]
    max_hands: int
    resplit_aces: bool
    hit_split_aces: bool
    split_21_pushes_blackjack: bool
    triple_seven_wins: bool
    surrender: Literal["none", "late", "early"]
    dealer_blackjack_takes: Literal["all", "original", "busted-plus-one"]
    smallest_chip: int
    rounding: Literal["down", "up"]
    reshuffle_after: Fraction
    bettors_per_seat: int
    tip_bets: bool
    side_bets: tuple[str, ...]
    pairs_pays: PayTable
    poker_pays: PayTable
    over_under_pays: PayTable
    decimals: int  # the currency's, which gives `smallest_chip` its meaning
    hit_soft_21: bool = False
    double_split_ten_ace: bool = False
    second_card_after_insurance: bool = False

    @classmethod
    def parse(cls, data: Mapping[str, object], decimals: int) -> Self:
        """Read and check a new rule set, written as a preset's file is."""
        for name in data:
            if name not in RULE_NAMES:
                raise Malformed(_no_such_rule(name))
        values: dict[str, Any] = {}
        data = {**LEFT_OUT, **data}
        for name in RULE_NAMES:
            if name not in data:
                raise Malformed(Phrase("The rule {name} is missing.", name=name))
            try:
                values[name] = read_rule(name, data[name], decimals)
            except Malformed as error:
                raise Malformed(_wrong_rule(name, data[name], error)) from None
        rules = cls(**values, decimals=decimals)
        if contradiction := rules._contradiction():
            raise Malformed(contradiction)
        return rules

    def as_data(self) -> dict[str, object]:
        """Return these rules in JSON's types. Equal rules always give the same data."""
        data = {name: getattr(self, name) for name in RULE_NAMES} | {
            "blackjack_pays": "{}:{}".format(*self.blackjack_pays),
            "smallest_chip": format_amount(self.smallest_chip, self.decimals),
            "reshuffle_after": "{}/{}".format(*self.reshuffle_after.as_integer_ratio()),
        }
        for name in PAY_TABLES.values():
            data[name] = {line: "{}:{}".format(*odds) for line, odds in getattr(self, name)}
        return {name: list(v) if isinstance(v, tuple) else v for name, v in data.items()}

    @property
    def spots(self) -> tuple[str, ...]:
        sides = (spot for spot, game in SIDES.items() if game in self.side_bets)
        return (*BETTORS[: self.bettors_per_seat], *[TIP] * self.tip_bets, *sides)

    def pay_table(self, spot: str) -> PayTable:
        table: PayTable = getattr(self, PAY_TABLES[SIDES[spot]])
        return table

    def money(self, minor: int) -> Decimal:
        """Return minor units as a decimal amount, for a message."""
        return as_decimal(minor, self.decimals)

    def _contradiction(self) -> Phrase | None:
        if self.peek and self.hole_card == "none":
            return Phrase("The dealer cannot peek with no hole card: change peek or hole_card.")
        if self.peek and self.surrender == "early":
            return Phrase("Early surrender cannot go with a peek: change surrender or peek.")
        if self.even_money and self.insurance == "none":
            return Phrase("Even money is a form of insurance: change even_money or insurance.")
        if self.split_21_pushes_blackjack and self.dealer_blackjack_takes != "all":
            return Phrase("split_21_pushes_blackjack needs dealer_blackjack_takes to be all.")
        doubles_11 = self.double_after_split and (self.double_on == "any" or 11 in self.double_on)
        if self.double_split_ten_ace and not doubles_11:
            return Phrase("double_split_ten_ace needs double_after_split, and 11 in double_on.")
        if self.second_card_after_insurance and self.hole_card != "none":
            return Phrase("second_card_after_insurance needs hole_card to be none.")
        if self.second_card_after_insurance and self.surrender == "early":
            return Phrase("Early surrender cannot go with second_card_after_insurance.")
        return None


RULE_NAMES = tuple(field.name for field in fields(Rules) if field.name != "decimals")


def _no_such_rule(name: str) -> Phrase:
    if near := nearest(name, (*RULE_NAMES, "preset")):
        return Phrase(
            "There is no rule {name}. Did you mean {nearest}?",
            name=quoted(name),
            nearest=quoted(near),
        )
    return Phrase("There is no rule {name}.", name=quoted(name))


def _wrong_rule(name: str, value: object, must: Malformed) -> Phrase:
    if isinstance(value, dict):  # a pay table, which names its own wrong line
        return Phrase("The rule {name} {must}.", name=name, must=must)
    return Phrase("The rule {name} {must}, not {value}.", name=name, must=must, value=quoted(value))
