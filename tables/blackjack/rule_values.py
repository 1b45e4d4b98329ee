"""What each house rule may be, and reading it as people write it."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from fractions import Fraction
from functools import partial

from tables.blackjack.money import parse_amount
from tables.blackjack.refusals import Malformed, quoted
from tables.blackjack.side_bets import USUAL_PAYS, PayTable
from tables.blackjack.spots import BETTORS

PAY_TABLES = {game: f"{game.replace('-', '_')}_pays" for game in USUAL_PAYS}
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
    return _chip(value, decimals) if name == "smallest_chip" else _READERS.get(name, _flag)(value)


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


# Any other rule is true or false.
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
}
