"""What each house rule may be, and reading it as people write it."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from fractions import Fraction
from functools import partial

from tables.blackjack.cards import RANKS, VALUES
from tables.blackjack.money import parse_amount
from tables.blackjack.refusals import Malformed
from tables.blackjack.side_bets import USUAL_PAYS, Pays
from tables.blackjack.spots import BETTORS
from tables.errors import Phrase, quoted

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
FREE_TOTALS = range(4, 21)
MOST_REMOVED = 8  # ranks. With fewer left, one deck could run out in a hand.
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
_Reader = Callable[[object], object]


def read_rule(name: str, value: object, decimals: int) -> object:
    """Return one rule's value. An error says "must be ...", to follow the rule's name."""
    return (
        _chip(value, decimals) if name == "smallest_chip" else _READERS.get(name, read_flag)(value)
    )


def word_of(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""


def hyphenated(value: object) -> str:
    return re.sub(r"[\s_]+", "-", word_of(value))


def _listed(value: object) -> object:
    """Return text such as "ace, ten" or "none" as a list, and any other value as it is."""
    if not isinstance(value, str):
        return value
    parts = re.split(r"[,;]|\band\b", word_of(value))
    return [part.strip() for part in parts if part.strip() not in ("", "none")]


def one_of(words: tuple[str, ...]) -> _Reader:
    def read(value: object) -> str:
        if hyphenated(value) not in words:
            raise Malformed(Phrase("must be one of {words}", words=", ".join(words)))
        return hyphenated(value)

    return read


def read_flag(value: object) -> bool:
    flag = _FLAGS.get(word_of(value), value)
    if not isinstance(flag, bool):
        raise Malformed(Phrase("must be true or false"))
    return flag


def read_number(least: int, most: int, value: object) -> int:
    number = re.fullmatch(r"([0-9]{1,2})(\.0*)?", str(value).strip())
    if not number or not least <= int(number[1]) <= most:
        must = Phrase("must be a whole number from {least} to {most}", least=least, most=most)
        raise Malformed(must)
    return int(number[1])


def read_ranks(value: object, allowed: str, must: Phrase) -> tuple[str, ...]:
    """Return the ranks that are written as ["9", "T"], "9 10" or "9, T", in order, with repeats."""
    parts = _listed(re.sub(r"\s+", ",", value) if isinstance(value, str) else value)
    ranks = [str(p).strip().upper() for p in (parts if isinstance(parts, list) else [parts])]
    ranks = ["T" if rank == "10" else rank for rank in ranks]
    if not set(ranks) <= set(allowed):
        raise Malformed(must)
    return tuple(sorted(ranks, key=RANKS.index))


def read_totals(value: object, allowed: range, must: Phrase) -> tuple[int, ...]:
    """Return the totals that are written as [9, 10, 11], "9, 10, 11" or "9-11"."""
    parts, totals = _listed(value), set[int]()
    for part in parts if isinstance(parts, list) else [parts]:
        span = re.fullmatch(r"([0-9]{1,2})(?: ?(?:-|\u2013|to) ?([0-9]{1,2}))?", str(part).strip())
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not allowed[0] <= first <= last <= allowed[-1]:
            raise Malformed(must)
        totals.update(range(first, last + 1))
    return tuple(sorted(totals))


def _ties(value: object) -> tuple[int, ...]:
    return read_totals(value, TIE_TOTALS, Phrase("must be a list of totals from 17 to 21"))


def _doubles(value: object) -> str | tuple[int, ...]:
    must = Phrase("must be any, or a list of totals from 2 to 21")
    if value == "":  # a blank is not the same as "none"
        raise Malformed(must)
    return "any" if word_of(value) == "any" else read_totals(value, DOUBLE_TOTALS, must)


def _free_doubles(value: object) -> tuple[int, ...]:
    return read_totals(value, FREE_TOTALS, Phrase("must be a list of totals from 4 to 20"))


def _double_cards(value: object) -> str | int:
    try:
        return "any" if word_of(value) == "any" else read_number(2, 20, value)
    except Malformed:
        raise Malformed(Phrase("must be any, or a number of cards from 2 to 20")) from None


def _removed_ranks(value: object) -> tuple[str, ...]:
    must = Phrase("must list up to {most} of the ranks A, 2 to 9, T, J, Q and K", most=MOST_REMOVED)
    ranks = tuple(dict.fromkeys(read_ranks(value, RANKS, must)))
    if len(ranks) > MOST_REMOVED:
        raise Malformed(must)
    return ranks


def _values(value: object) -> tuple[str, ...]:
    must = Phrase("must be a list of the values A, 2 to 9 and T")
    return tuple(dict.fromkeys(read_ranks(value, VALUES, must)))


def _up_cards(value: object) -> str | tuple[str, ...]:
    if value == "":  # a blank is not the same as "none"
        raise Malformed(Phrase("must be any, or a list of the values A, 2 to 9 and T"))
    return "any" if word_of(value) == "any" else _values(value)


def _some_of(words: tuple[str, ...], value: object) -> tuple[str, ...]:
    value = _listed(value)
    if not isinstance(value, list) or any(hyphenated(each) not in words for each in value):
        some, last = ", ".join(words[:-1]), words[-1]
        raise Malformed(Phrase("must be a list of {some} and {last}", some=some, last=last))
    return tuple(word for word in words if word in map(hyphenated, value))


def _odds(value: object) -> tuple[int, int]:
    # "3 for 2" is left out, since it counts the stake among the winnings.
    between = r" ?(?:[:/\u2013-]|-?to-?|till|mot) ?"
    match = re.fullmatch(rf"([1-9][0-9]{{0,5}}){between}([1-9][0-9]{{0,3}})", word_of(value))
    if not match:
        raise Malformed(Phrase("must be odds such as 3:2"))
    return int(match[1]), int(match[2])


def _pay_table(game: str, value: object) -> Pays:
    lines, written = USUAL_PAYS[game], value if isinstance(value, dict) else {}
    given = {hyphenated(name): odds for name, odds in written.items()}
    if set(given) != set(lines) or len(written) != len(lines):
        unknown, known = [name for name in given if name not in lines], ", ".join(lines)
        if near := [n for name in unknown for n in get_close_matches(name[:60], list(lines), 1)]:
            raise Malformed(
                Phrase(
                    "must give odds for {lines} (did you mean '{nearest}'?)",
                    lines=known,
                    nearest=near[0],
                )
            )
        raise Malformed(Phrase("must give odds for {lines}", lines=known))
    pays = []
    for line in lines:
        try:
            pays.append((line, read_odds(given[line])))
        except Malformed:
            must = Phrase(
                'must give {line} odds such as 6 or "5:2", not {value}',
                line=line,
                value=quoted(given[line]),
            )
            raise Malformed(must) from None
    return tuple(pays)


def read_odds(value: object) -> tuple[int, int]:
    """Return a side bet's odds, where 25 is short for 25:1."""
    return _odds(f"{value}:1" if str(value).strip().isdecimal() else value)


def _share(value: object) -> Fraction:
    text, share = str(value).strip().replace(",", "."), Fraction(0)
    if percent := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9])?)\s?%", text):
        share = Fraction(percent[1]) / 100
    elif re.fullmatch(r"[0-9]{1,3}( ?/ ?[1-9][0-9]{0,3}|\.[0-9]{1,3})?", text):
        share = Fraction(text.replace(" ", ""))
    if not 0 < share <= 1:
        raise Malformed(Phrase("must be a share of the shoe such as 3/4"))
    return share


def _chip(value: object, decimals: int) -> int:
    if isinstance(value, str):
        value = re.sub(r",(?=[0-9]{1,2}\s*$)", ".", value)  # a decimal comma
    try:
        chip = parse_amount(value, decimals)
    except Malformed:
        chip = 0
    if not chip:
        raise Malformed(
            Phrase("must be a positive amount with at most {decimals} decimals", decimals=decimals)
        )
    return chip


# Any other rule is true or false.
_READERS: dict[str, _Reader] = {
    "decks": partial(read_number, 1, 8),
    "peek": partial(_some_of, PEEK_CARDS),
    "blackjack_pays": _odds,
    "dealer_wins_ties": _ties,
    "double_on": _doubles,
    "max_hands": partial(read_number, 1, 8),
    "bettors_per_seat": partial(read_number, 1, len(BETTORS)),
    "side_bets": partial(_some_of, tuple(PAY_TABLES)),
    **{name: partial(_pay_table, game) for game, name in PAY_TABLES.items()},
    "reshuffle_after": _share,
    "removed_ranks": _removed_ranks,
    "double_cards": _double_cards,
    "must_hit_to": partial(read_number, 0, 20),
    "surrender_against": _up_cards,
    "free_doubles": _free_doubles,
    "free_splits": _values,
    **{name: one_of(words) for name, words in CHOICES.items()},
}
