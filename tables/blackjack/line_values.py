"""What the lines of a house's own pay tables may say, and reading them as people write them."""

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import partial
from typing import Any

from tables.blackjack.cards import RANKS, SUITS
from tables.blackjack.pay_tables import Line, Odds
from tables.blackjack.refusals import Malformed
from tables.blackjack.rule_values import (
    hyphenated,
    one_of,
    read_flag,
    read_number,
    read_odds,
    read_ranks,
    read_totals,
)
from tables.blackjack.side_bets import SideBet
from tables.blackjack.spots import SPOT_NAME, SPOTS
from tables.errors import Phrase, quoted

MOST_LINES, MOST_SIDE_BETS, LONGEST_NAME = 30, 8, 60
MOST_CARDS = 21
SIDE_BET_CARDS = ("seat", "seat-and-up", "dealer")
SUIT_CONDITIONS = ("same", "colour", *SUITS)
LINE_TOTALS = range(2, 32)


def read_bonuses(value: object) -> tuple[Line, ...]:
    return _lines(value, "bonuses", BONUS_PARTS)


def read_own_side_bets(value: object) -> tuple[SideBet, ...]:
    if not isinstance(value, dict) or len(value) > MOST_SIDE_BETS:
        raise Malformed(
            Phrase(
                "own_side_bets must give up to {most} names, each with its cards and lines.",
                most=MOST_SIDE_BETS,
            )
        )
    return tuple(_side_bet(spot, value[spot]) for spot in sorted(value))


def _side_bet(spot: str, value: object) -> SideBet:
    name = quoted(spot)
    if not SPOT_NAME.fullmatch(spot):
        raise Malformed(
            Phrase(
                "The side bet {name} needs a name of up to 40 lower-case letters, "
                "digits and hyphens.",
                name=name,
            )
        )
    if spot in SPOTS:
        raise Malformed(Phrase("A seat already has a spot named {name}.", name=name))
    if not isinstance(value, dict) or set(value) != {"cards", "lines"} or not value["lines"]:
        raise Malformed(Phrase("The side bet {name} must give its cards and lines.", name=name))
    cards: Any = hyphenated(value["cards"])
    if cards not in SIDE_BET_CARDS:
        raise Malformed(
            Phrase("The cards of {name} must be seat, seat-and-up or dealer.", name=name)
        )
    return SideBet(spot, cards, _lines(value["lines"], name, SIDE_BET_PARTS))


def _lines(value: object, table: str, parts: Collection[str]) -> tuple[Line, ...]:
    if not isinstance(value, list) or len(value) > MOST_LINES:
        raise Malformed(
            Phrase("{table} must be a list of up to {most} lines.", table=table, most=MOST_LINES)
        )
    lines = []
    for number, written in enumerate(value, 1):
        try:
            lines.append(read_line(written, parts))
        except Malformed as cause:
            where = {"number": number, "table": table, "cause": cause}
            raise Malformed(Phrase("Line {number} of {table}: {cause}", **where)) from None
    return tuple(lines)


def read_line(written: object, parts: Collection[str]) -> Line:
    """Return one line, which may have only these parts."""
    if not isinstance(written, dict) or not {"name", "pays"} <= set(written):
        raise Malformed(Phrase("A line needs a name and what it pays."))
    values: dict[str, Any] = {}
    for part, value in written.items():
        if part not in parts:
            known = {"part": quoted(part), "parts": ", ".join(parts)}
            raise Malformed(Phrase("It cannot have {part}, only {parts}.", **known))
        try:
            values[part] = _READERS[part](value)
        except Malformed as must:
            wrong = {"part": part, "must": must, "value": quoted(value)}
            raise Malformed(Phrase("{part} {must}, not {value}.", **wrong)) from None
    return Line(**values)


def _name(value: object) -> str:
    name = " ".join(str(value).split()) if type(value) in (str, int) else ""
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise Malformed(Phrase("must be text of up to {most} letters", most=LONGEST_NAME))
    return name


def _pays(value: object) -> Odds:
    return Fraction(*read_odds(value)).as_integer_ratio()


def _ranks(value: object) -> str:
    must = Phrase("must be two or more ranks, such as 6 7 8")
    ranks = read_ranks(value.replace("-", " ") if isinstance(value, str) else value, RANKS, must)
    if not 2 <= len(ranks) <= MOST_CARDS:
        raise Malformed(must)
    return " ".join(ranks)


def _totals(value: object) -> tuple[int, ...]:
    must = Phrase("must be a list of totals from 2 to 31")
    if not (totals := read_totals(value, LINE_TOTALS, must)):
        raise Malformed(must)
    return totals


_READERS: dict[str, Callable[[object], object]] = {
    "name": _name,
    "pays": _pays,
    "ranks": _ranks,
    "of_a_kind": partial(read_number, 2, MOST_CARDS),
    "straight": read_flag,
    "total": _totals,
    "hard_total": _totals,
    "bust": read_flag,
    "suits": one_of(SUIT_CONDITIONS),
    "cards_from": partial(read_number, 2, MOST_CARDS),
    "doubled": read_flag,
    "split": read_flag,
    "plays_on": read_flag,
    "dealer_blackjack": read_flag,
}
BONUS_PARTS = tuple(part for part in _READERS if part != "dealer_blackjack")
SIDE_BET_PARTS = tuple(part for part in _READERS if part not in ("doubled", "split", "plays_on"))
