"""What a heading, a title or a cell's format says that the amounts are counted in."""

import re
import unicodedata
from functools import cache

from babel.core import get_global

from tables.files.cells import folded
from tables.models import House
from tables.wording.money import currency_signs

# By the power of ten that they stand for.
_UNITS = {
    3: "thousands thousand 000s 000 1000s 1000 x1000 k tusental tusen tkr ezer eft بالآلاف آلاف",
    6: "millions million m mn miljoner mkr millió mft بالملايين",
    -2: "cents cent öre ören fillér pence سنت",
}
_TOO_COMMON_IN_A_TITLE = {"000", "1000", "k", "m", "mn", "cent", "ore", "thousand", "million"}
_NAMED = {
    "dollar dollars دولار": "USD CAD AUD NZD SGD HKD",
    "euro euros يورو": "EUR",
    "pound pounds": "GBP EGP LBP",
    "kr kronor kroner tkr mkr": "SEK NOK DKK ISK",
    "ft forint eft mft": "HUF",
    **{code.lower(): code for code in ("USD", "EUR", "GBP", "CHF", "SEK", "NOK", "DKK", "HUF")},
}
_CURRENCIES = {word: codes.split() for words, codes in _NAMED.items() for word in words.split()}
_ALSO_WORDS = {"ALL", "CUP", "TOP", "XXX"}


def powers() -> dict[str, int]:
    code = House.current().currency.lower()
    found = {folded(word): power for power, words in _UNITS.items() for word in words.split()}
    return found | {f"k{code}": 3, f"t{code}": 3, f"m{code}": 6}


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=1)[,. ](?=000)|['\u2019](?=s)", "", folded(text)))


def power_in(text: str, *, is_title: bool = False) -> int:
    """3 for `Cash (thousands)`, -2 for `Cash (cents)` and 0 for `Cash`."""
    known, common = powers(), _TOO_COMMON_IN_A_TITLE if is_title else set()
    return next((known[word] for word in words(text) if word in known and word not in common), 0)


def is_ours(sign: str) -> bool:
    ours = {each.upper() for each in currency_signs()}
    ours |= {each[-1] for each in ours if is_symbol(each[-1])}  # $ for CA$
    return sign.upper() in ours or House.current().currency in _CURRENCIES.get(folded(sign), ())


def is_symbol(character: str) -> bool:
    return unicodedata.category(character) == "Sc"


def foreign_currencies(text: str) -> list[str]:
    return [
        word
        for word in re.findall(r"[^\W\d_]+|\S", text)
        if is_symbol(word[0]) or folded(word) in _CURRENCIES or word in _codes()
        if not is_ours(word)
    ]


def shown_in(number_format: str) -> str:
    """The text that a format shows: € of `[$€-407] #,##0`, but not of the padding `_€`."""
    return re.sub(r"\[\$([^]-]*)[^]]*\]|\[[^]]*\]|[_*].|\\", lambda m: m[1] or "", number_format)


@cache
def _codes() -> frozenset[str]:
    return frozenset(get_global("all_currencies")) - _ALSO_WORDS
