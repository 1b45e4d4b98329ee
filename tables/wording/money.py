"""Amounts as people read and type them, in the house's currency and their own locale."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import cache, partial

from babel import Locale
from babel.numbers import get_currency_name, get_currency_symbol, get_decimal_symbol, parse_pattern
from django.conf import settings
from django.utils.translation import get_language

from tables.blackjack.money import (
    as_decimal,
    format_amount,
    maybe_thousands,
    parse_amount,
    parse_net,
)
from tables.errors import Malformed, Phrase
from tables.models import House

_READERS = ""  # whichever language is active
_locale: ContextVar[str | None] = ContextVar("locale", default=_READERS)
_WRITTEN = {
    point: re.compile(
        rf"([0-9]+|[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}})+)(?:[{point}]([0-9]+))?"
    )
    for point, group in ((".", ","), (",", "."))
}
# Arabic's decimal and thousands marks, and a curled apostrophe. The direction marks go.
_MARKS = str.maketrans("\u066b\u066c\u2019", ".''", "\u200e\u200f\u061c")


@contextmanager
def formats_of(language: str | None) -> Iterator[None]:
    """Write amounts and dates in one locale within this block, without asking Django each time."""
    token = _locale.set(language)
    try:
        yield
    finally:
        _locale.reset(token)


def neutral_formats() -> AbstractContextManager[None]:
    """Write amounts and dates for programs within this block. Words are still translated."""
    return formats_of(None)


def locale() -> str | None:
    fixed = _locale.get()
    return (get_language() or "en") if fixed == _READERS else fixed


def money(minor: int) -> str:
    return text_money(amount_of(minor))


def text_money(amount: str | Decimal) -> str:
    return _formatter(locale(), House.current().decimals)(Decimal(amount))


@cache
def _formatter(language: str | None, decimals: int) -> Callable[[Decimal], str]:
    pattern = parse_pattern(("#,##" * bool(language) + "0." + "0" * decimals).rstrip("."))
    return partial(pattern.apply, locale=Locale.parse(language or "en"))


def amount_of(minor: int) -> Decimal:
    return as_decimal(minor, House.current().decimals)


def stored(minor: int) -> str:
    """Return minor units as the decimal string of the trail and the API, whatever the locale."""
    return format_amount(minor, House.current().decimals)


def from_stored(amount: str) -> int:
    return parse_amount(amount, House.current().decimals)


def net_from_stored(net: str) -> int:
    return parse_net(net, House.current().decimals)


def signed(minor: int) -> str:
    return signed_text(amount_of(minor))


def signed_text(amount: str | Decimal) -> str:
    return "+" * (Decimal(amount) > 0) + text_money(amount)


def percent(share: float, *, signed: bool = False) -> str:
    written = f"{share:{'+' * signed}z.3%}"
    return written.replace(".", decimal_mark())


def decimal_mark() -> str:
    return get_decimal_symbol(locale() or "en")


def currency_signs() -> set[str]:
    return set(_signs(House.current().currency))


@cache
def _signs(currency: str) -> frozenset[str]:
    symbols = (get_currency_symbol(currency, code) for code, _ in settings.LANGUAGES)
    return frozenset({currency, *symbols})


@cache
def _any_sign(currency: str) -> re.Pattern[str]:
    names = {get_currency_name(currency, n, code) for code, _ in settings.LANGUAGES for n in (1, 2)}
    signs = sorted(_signs(currency) | names, key=len, reverse=True)
    return re.compile(rf"(?:{'|'.join(map(re.escape, signs))})(?:\.\s*$)?", re.IGNORECASE)


def without_currency(text: str) -> str:
    return _any_sign(House.current().currency).sub("", text)


def readings(text: str) -> dict[str, str]:
    """Return what a written amount means under each decimal mark that it could be using."""
    text = re.sub(r"[:,.]-\s*$", "", without_currency(text))  # 950:- is a whole amount
    marks = "." if "\u066b" in text else ".,"
    text = "".join(str(unicodedata.decimal(c, c)) for c in text.translate(_MARKS))
    matches = {mark: _WRITTEN[mark].fullmatch(" ".join(text.split())) for mark in marks}
    return {p: f"{re.sub('[^0-9]', '', m[1])}.{m[2] or 0}" for p, m in matches.items() if m}


class Ambiguous(Malformed):
    """An amount such as 7,600 from someone whose decimal mark is the comma."""


def parse_typed(text: str) -> int:
    """Return a typed amount in minor units, reading a comma or a point as this locale does.

    Raise Ambiguous if that would give three decimals to a currency that has fewer.
    """
    found = readings(text)
    meant = found.get(decimal_mark()) or next(iter(found.values()), text)
    if len(set(found.values())) > 1 and maybe_thousands(meant, House.current().decimals):
        raise Ambiguous(
            Phrase(
                "{typed} can be read in two ways. Write {whole}, or use fewer decimals.",
                typed=text.strip(),
                whole=meant.replace(".", ""),
            )
        )
    return from_stored(meant)
