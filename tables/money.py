"""Amounts as people read them, in the house's currency and the reader's own way of writing."""

from decimal import Decimal

from babel.numbers import format_decimal
from django.utils.translation import get_language

from tables.blackjack.money import as_decimal
from tables.models import House


def money(minor: int) -> str:
    return text_money(as_decimal(minor, House.current().decimals))


def text_money(amount: str | Decimal) -> str:
    pattern = "#,##0." + "0" * House.current().decimals
    return format_decimal(Decimal(amount), pattern.rstrip("."), locale=get_language() or "en")
