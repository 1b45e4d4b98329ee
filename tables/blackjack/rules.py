"""A rule set, and which combinations of rules contradict each other."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, Self

from tables.blackjack.cards import RANKS, SUITS
from tables.blackjack.line_values import read_bonuses, read_own_side_bets
from tables.blackjack.money import as_decimal, format_amount
from tables.blackjack.pay_tables import Line, PayTable, best_first
from tables.blackjack.refusals import Malformed
from tables.blackjack.rule_values import PAY_TABLES, read_rule
from tables.blackjack.side_bets import BUILT_IN, USUAL_PAYS, Pays, SideBet
from tables.blackjack.spots import BETTORS, TIP
from tables.errors import Phrase, nearest, quoted

SEATS = 12
# The rules that a rule set names only where they differ from these, which play as before. A rule
# set that has no use for one therefore keeps its digest. A new rule goes here, and last in `Rules`.
UNWRITTEN: dict[str, Any] = {
    "removed_ranks": [],
    "double_cards": 2,
    "must_hit_to": 0,
    "surrender_against": "any",
    "rescue": False,
    "dealer_22_pushes": False,
    "blackjack_always_wins": False,
    "free_doubles": [],
    "free_splits": [],
    "bonuses": [],
    "own_side_bets": {},
}
# All the rules that a rule set may leave out, since those that houses have stored may lack them.
LEFT_OUT: dict[str, Any] = {
    "bettors_per_seat": 1,
    "tip_bets": False,
    "side_bets": [],
    **{name: USUAL_PAYS[game] for game, name in PAY_TABLES.items()},
    "hit_soft_21": False,
    "double_split_ten_ace": False,
    "second_card_after_insurance": False,
    **UNWRITTEN,
}
_WITH_LINES = {"bonuses": read_bonuses, "own_side_bets": read_own_side_bets}
_TRIPLE_SEVEN = Line("triple-seven", (1, 1), "7 7 7", total=(21,), split=False, built_in=True)


class Contradiction(Malformed):
    """Rules that cannot go together. It has their names, for a form to point at."""

    def __init__(self, why: Phrase, *rules: str) -> None:
        super().__init__(why)
        self.rules = rules


@dataclass(frozen=True)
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
    pairs_pays: Pays
    poker_pays: Pays
    over_under_pays: Pays
    decimals: int  # the currency's, which gives `smallest_chip` its meaning
    hit_soft_21: bool = False
    double_split_ten_ace: bool = False
    second_card_after_insurance: bool = False
    removed_ranks: tuple[str, ...] = ()
    double_cards: Literal["any"] | int = 2
    must_hit_to: int = 0
    surrender_against: Literal["any"] | tuple[str, ...] = "any"
    rescue: bool = False
    dealer_22_pushes: bool = False
    blackjack_always_wins: bool = False
    free_doubles: tuple[int, ...] = ()
    free_splits: tuple[str, ...] = ()
    # The lines of these two are in the order in which the house wrote them.
    bonuses: tuple[Line, ...] = ()
    own_side_bets: tuple[SideBet, ...] = ()

    def __hash__(self) -> int:
        # Of a few rules only, since much is looked up by its rules for every round.
        return hash((self.decks, self.max_hands, self.smallest_chip, self.decimals))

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
            if name in _WITH_LINES:  # whose errors name their own line
                values[name] = _WITH_LINES[name](data[name])
                continue
            try:
                values[name] = read_rule(name, data[name], decimals)
            except Malformed as error:
                raise Malformed(_wrong_rule(name, data[name], error)) from None
        rules = cls(**values, decimals=decimals)
        if contradiction := rules._contradiction():
            raise contradiction
        return rules

    def as_data(self, every_rule: bool = False) -> dict[str, object]:
        """Return these rules in JSON's types. Equal rules always give the same data.

        The UNWRITTEN rules are left out where they have their defaults, unless `every_rule` is set.
        """
        data = {name: getattr(self, name) for name in RULE_NAMES} | {
            "blackjack_pays": "{}:{}".format(*self.blackjack_pays),
            "smallest_chip": format_amount(self.smallest_chip, self.decimals),
            "reshuffle_after": "{}/{}".format(*self.reshuffle_after.as_integer_ratio()),
            "bonuses": [line.as_data() for line in self.bonuses],
            "own_side_bets": {
                bet.spot: {"cards": bet.cards, "lines": [line.as_data() for line in bet.lines]}
                for bet in self.own_side_bets
            },
        }
        for name in PAY_TABLES.values():
            data[name] = {line: "{}:{}".format(*odds) for line, odds in getattr(self, name)}
        data = {name: list(v) if isinstance(v, tuple) else v for name, v in data.items()}
        return {n: v for n, v in data.items() if every_rule or v != UNWRITTEN.get(n)}

    @cached_property
    def spots(self) -> tuple[str, ...]:
        return (*BETTORS[: self.bettors_per_seat], *[TIP] * self.tip_bets, *self.sides)

    @cached_property
    def sides(self) -> dict[str, SideBet]:
        """The side bets that are on offer, by spot, each with its best line first."""
        built_in = (
            bet.paying(getattr(self, PAY_TABLES[game]))
            for game in self.side_bets
            for bet in BUILT_IN[game]
        )
        own = (bet._replace(lines=best_first(bet.lines)) for bet in self.own_side_bets)
        return {bet.spot: bet for bet in (*built_in, *own)}

    @cached_property
    def ending_bonuses(self) -> PayTable:
        """The bonuses that end a hand, the best first."""
        own = (line for line in self.bonuses if not line.plays_on)
        return best_first((*own, *[_TRIPLE_SEVEN] * self.triple_seven_wins))

    @cached_property
    def lasting_bonuses(self) -> PayTable:
        """The bonuses after which a hand plays on, the best first."""
        return best_first(line for line in self.bonuses if line.plays_on)

    @cached_property
    def has_bonuses(self) -> bool:
        return bool(self.bonuses) or self.triple_seven_wins

    @cached_property
    def ranks(self) -> tuple[str, ...]:
        """The ranks that the decks have."""
        return tuple(rank for rank in RANKS if rank not in self.removed_ranks)

    @property
    def cards_in_shoe(self) -> int:
        return self.decks * len(SUITS) * len(self.ranks)

    def money(self, minor: int) -> Decimal:
        """Return minor units as a decimal amount, for a message."""
        return as_decimal(minor, self.decimals)

    def _contradiction(self) -> Contradiction | None:
        if self.peek and self.hole_card == "none":
            why = Phrase("The dealer cannot peek with no hole card: change peek or hole_card.")
            return Contradiction(why, "peek", "hole_card")
        if self.peek and self.surrender == "early":
            why = Phrase("Early surrender cannot go with a peek: change surrender or peek.")
            return Contradiction(why, "surrender", "peek")
        if self.even_money and self.insurance == "none":
            why = Phrase("Even money is a form of insurance: change even_money or insurance.")
            return Contradiction(why, "even_money", "insurance")
        takes = self.dealer_blackjack_takes
        if self.split_21_pushes_blackjack and takes != "all":
            why = Phrase("split_21_pushes_blackjack needs dealer_blackjack_takes to be all.")
            return Contradiction(why, "split_21_pushes_blackjack", "dealer_blackjack_takes")
        doubles_11 = self.double_after_split and (self.double_on == "any" or 11 in self.double_on)
        if self.double_split_ten_ace and not doubles_11:
            why = Phrase("double_split_ten_ace needs double_after_split, and 11 in double_on.")
            other = "double_on" if self.double_after_split else "double_after_split"
            return Contradiction(why, "double_split_ten_ace", other)
        if self.second_card_after_insurance and self.hole_card != "none":
            why = Phrase("second_card_after_insurance needs hole_card to be none.")
            return Contradiction(why, "second_card_after_insurance", "hole_card")
        if self.second_card_after_insurance and self.surrender == "early":
            why = Phrase("Early surrender cannot go with second_card_after_insurance.")
            return Contradiction(why, "second_card_after_insurance", "surrender")
        if self.blackjack_always_wins and self.even_money:
            why = Phrase("Even money cannot go with blackjack_always_wins: change one of them.")
            return Contradiction(why, "blackjack_always_wins", "even_money")
        free = [name for name in ("free_doubles", "free_splits") if getattr(self, name)]
        if self.rescue and free:
            why = Phrase("A rescue cannot go with free doubles or free splits.")
            return Contradiction(why, "rescue", free[0])
        needing_all = [name for name in ("bonuses", "rescue", *free) if getattr(self, name)]
        if needing_all and takes != "all":
            why = Phrase("Bonuses, rescue and free stakes need dealer_blackjack_takes to be all.")
            return Contradiction(why, needing_all[0], "dealer_blackjack_takes")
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
