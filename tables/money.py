"""Amounts as people read them, in the house's currency and the reader's own way of writing."""

from decimal import Decimal

from babel.numbers import format_decimal
from django.utils.translation import get_language

from tables.blackjack.money import as_decimal
from tables.models import House


def money(minor: int) -> str:
    return text_money(amount_of(minor))


def text_money(amount: str | Decimal) -> str:
    pattern = "#,##0." + "0" * House.current().decimals
    return format_decimal(Decimal(amount), pattern.rstrip("."), locale=get_language() or "en")


def amount_of(minor: int) -> Decimal:
    return as_decimal(minor, House.current().decimals)


def signed(minor: int) -> str:
    return signed_text(amount_of(minor))


def signed_text(amount: str | Decimal) -> str:
    return "+" * (Decimal(amount) > 0) + text_money(amount)
