"""Amounts: whole minor units inside, decimal strings outside, never a float."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from tables.blackjack.refusals import Malformed
from tables.errors import Phrase, quoted

_AMOUNT = re.compile(r"[+-]?(\d{1,12}(\.\d{1,12})?|\.\d{1,12})", re.ASCII)
_THREE_DECIMALS = re.compile(r"[.,][0-9]{3}")  # far quicker to look for than the whole
_THOUSANDS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}[.,][0-9]{3}(?![0-9.])")


def parse_decimal(value: object) -> Decimal:
    """Return a signed amount from a decimal string or a JSON number."""
    if isinstance(value, Decimal) and abs(value.adjusted()) < 13:
        value = f"{value:f}"
    amount = _decimal_in(str(value)) if type(value) in (str, int) else None
    if amount is None:
        raise Malformed(
            Phrase(
                "{value} is not an amount. Write up to 12 digits, "
                "with a point before any decimals and no grouping, such as 1250.50.",
                value=quoted(value),
            )
        )
    return amount


@lru_cache(maxsize=4096)  # a table sees the same few amounts all night
def _decimal_in(text: str) -> Decimal | None:
    return Decimal(text) if _AMOUNT.fullmatch(text.strip()) else None


def parse_net(value: object, decimals: int) -> int:
    """Return a gain or a loss in minor units."""
    minor = parse_decimal(value).scaleb(decimals)
    if minor != int(minor):
        raise Malformed(
            Phrase(
                "{value} has more decimals than the currency's {decimals}.",
                value=quoted(value),
                decimals=decimals,
            )
        )
    return int(minor)


def parse_amount(value: object, decimals: int) -> int:
    """Return an amount in minor units. Raise Malformed if it is negative."""
    minor = parse_net(value, decimals)
    if minor < 0:
        raise Malformed(Phrase("{value} is negative.", value=quoted(value)))
    return minor


def maybe_thousands(text: str, decimals: int) -> list[str]:
    """Return the amounts in a text that, like 1.000, may have a thousands separator."""
    return _THOUSANDS.findall(text) if decimals < 3 and _THREE_DECIMALS.search(text) else []


def as_decimal(minor: int, decimals: int) -> Decimal:
    return Decimal(minor).scaleb(-decimals)


@lru_cache(maxsize=4096)  # every answer repeats the same few
def format_amount(minor: int, decimals: int) -> str:
    return f"{as_decimal(minor, decimals):f}"


def format_exact(minor: Fraction, decimals: int) -> str:
    """Write an amount before chip rounding: as a decimal if it can be, or else like 35/3."""
    for extra in range(7):
        scaled = minor * 10**extra
        if scaled.denominator == 1:
            return format_amount(scaled.numerator, decimals + extra)
    return str(minor / 10**decimals)
