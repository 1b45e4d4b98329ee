"""A rule set: what each house rule may be, and which combinations contradict each other."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import partial
from typing import Any, Literal, Self

from tables.blackjack.money import as_decimal, format_amount, parse_amount
from tables.blackjack.refusals import Malformed, quoted, suggestion
from tables.blackjack.side_bets import USUAL_PAYS, PayTable
from tables.blackjack.spots import BETTORS, SIDES, TIP

SEATS = 7
PAY_TABLES = {game: f"{game.replace('-', '_')}_pays" for game in USUAL_PAYS}
# The rules that a rule set may leave out.
_ONE_BET_A_SEAT = {"bettors_per_seat": 1, "tip_bets": False, "side_bets": []} | {
    name: USUAL_PAYS[game] for game, name in PAY_TABLES.items()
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

    @classmethod
    def parse(cls, data: Mapping[str, object], decimals: int) -> Self:
        """Read a whole rule set, as a preset's file or `as_data` gives it."""
        for name in data:
            if name not in RULE_NAMES:
                nearest = suggestion(name, (*RULE_NAMES, "preset"))
                raise Malformed(f"There is no rule {quoted(name)}.{nearest}")
        values: dict[str, Any] = {}
        data = {**_ONE_BET_A_SEAT, **data}
        for name in RULE_NAMES:
            if name not in data:
                raise Malformed(f"The rule {name} is missing.")
            try:
                values[name] = read_rule(name, data[name], decimals)
            except Malformed as error:
                given = "" if isinstance(data[name], dict) else f", not {quoted(data[name])}"
                raise Malformed(f"The rule {name} {error}{given}.") from None
        rules = cls(**values, decimals=decimals)
        if contradiction := rules._contradiction():
            raise Malformed(contradiction)
        return rules

    def as_data(self) -> dict[str, object]:
        """The one spelling of these rules, in JSON's types."""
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
        """An amount as people read it, for a message."""
        return as_decimal(minor, self.decimals)

    def _contradiction(self) -> str | None:
        if self.peek and self.hole_card == "none":
            return "The dealer cannot peek with no hole card: change peek or hole_card."
        if self.peek and self.surrender == "early":
            return "Early surrender cannot go with a peek: change surrender or peek."
        if self.even_money and self.insurance == "none":
            return "Even money is a form of insurance: change even_money or insurance."
        if self.split_21_pushes_blackjack and self.dealer_blackjack_takes != "all":
            return "split_21_pushes_blackjack needs dealer_blackjack_takes to be all."
        return None


RULE_NAMES = tuple(field.name for field in fields(Rules) if field.name != "decimals")

CHOICES = {
    "hole_card": ("none", "after-up", "before-up"),
    "insurance": ("none", "half", "up-to-half"),
    "split_by": ("value", "rank"),
    "split_deal": ("at-once", "in-turn"),
    "surrender": ("none", "late", "early"),
    "dealer_blackjack_takes": ("all", "original", "busted-plus-one"),
    "rounding": ("down", "up"),
}
PEEK_CARDS = ("ace", "ten")
TIE_TOTALS = range(17, 22)
DOUBLE_TOTALS = range(2, 22)

_Reader = Callable[[object], object]


def read_rule(name: str, value: object, decimals: int) -> object:
    """One rule's value. The error says what it must be, to follow the rule's name."""
    return _chip(value, decimals) if name == "smallest_chip" else _READERS[name](value)


def _word(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""


def _choice(words: tuple[str, ...]) -> _Reader:
    def read(value: object) -> str:
        if _word(value) not in words:
            raise Malformed(f"must be one of {', '.join(words)}")
        return _word(value)

    return read


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise Malformed("must be true or false")
    return value


def _up_to(most: int, value: object) -> int:
    number = re.fullmatch(rf"([1-{most}])(\.0*)?", str(value).strip())
    if not number:
        raise Malformed(f"must be a whole number from 1 to {most}")
    return int(number[1])


def _totals(value: object, allowed: range, other: str = "") -> tuple[int, ...]:
    if not isinstance(value, list) or any(type(n) is not int or n not in allowed for n in value):
        raise Malformed(f"must be {other}a list of totals from {allowed[0]} to {allowed[-1]}")
    return tuple(sorted(set(value)))


def _some_of(words: tuple[str, ...], value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or any(_word(each) not in words for each in value):
        raise Malformed(f"must be a list of {', '.join(words[:-1])} and {words[-1]}")
    return tuple(word for word in words if word in map(_word, value))


def _odds(value: object) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9][0-9]{0,3}) ?: ?([1-9][0-9]{0,3})", _word(value))
    if not match:
        raise Malformed("must be odds such as 3:2")
    return int(match[1]), int(match[2])


def _pay_table(game: str, value: object) -> PayTable:
    lines = USUAL_PAYS[game]
    if not isinstance(value, dict) or set(value) != set(lines):
        unknown = [name for name in value if name not in lines] if isinstance(value, dict) else []
        nearest = [n for name in unknown for n in get_close_matches(name[:60], list(lines), 1)]
        meant = f" (did you mean '{nearest[0]}'?)" if nearest else ""
        raise Malformed(f"must give odds for {', '.join(lines)}{meant}")
    pays = []
    for line in lines:
        try:
            pays.append((line, read_odds(value[line])))
        except Malformed:
            wrong = quoted(value[line])
            raise Malformed(f'must give {line} odds such as 6 or "5:2", not {wrong}') from None
    return tuple(pays)


def read_odds(value: object) -> tuple[int, int]:
    """A side bet's odds, where 25 is short for 25:1."""
    return _odds(f"{value}:1" if str(value).strip().isdecimal() else value)


def _share(value: object) -> Fraction:
    text = str(value).strip()
    if re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]{0,2}|\.[0-9]{1,2})?", text):
        share = Fraction(text)
        if 0 < share <= 1:
            return share
    raise Malformed("must be a share of the shoe such as 3/4")


def _chip(value: object, decimals: int) -> int:
    try:
        chip = parse_amount(value, decimals)
    except Malformed:
        chip = 0
    if not chip:
        raise Malformed(f"must be a positive amount with at most {decimals} decimals")
    return chip


_READERS: dict[str, _Reader] = {
    "decks": partial(_up_to, 8),
    "peek": partial(_some_of, PEEK_CARDS),
    "blackjack_pays": _odds,
    "dealer_wins_ties": lambda value: _totals(value, TIE_TOTALS),
    "double_on": lambda value: (
        "any" if _word(value) == "any" else _totals(value, DOUBLE_TOTALS, "any, or ")
    ),
    "max_hands": partial(_up_to, 8),
    "bettors_per_seat": partial(_up_to, len(BETTORS)),
    "side_bets": partial(_some_of, tuple(PAY_TABLES)),
    **{name: partial(_pay_table, game) for game, name in PAY_TABLES.items()},
    "reshuffle_after": _share,
    **{name: _choice(words) for name, words in CHOICES.items()},
    **{field.name: _flag for field in fields(Rules) if field.type is bool},
}
