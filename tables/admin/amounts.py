"""Amounts in forms: minor units in the database, the currency's own on the page."""

from typing import Any

from django import forms

from tables.blackjack.money import format_amount, parse_amount
from tables.blackjack.refusals import Malformed
from tables.models import House


class AmountField(forms.Field):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "size": 14})

    def prepare_value(self, value: Any) -> Any:
        return format_amount(value, House.current().decimals) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if not str(value or "").strip():
            return None
        try:
            return parse_amount(value, House.current().decimals)
        except Malformed as error:
            raise forms.ValidationError(str(error)) from None
