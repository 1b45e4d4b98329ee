"""The kinds of field that the rule editor is made of."""

import re
from typing import Any

from django import forms
from django_stubs_ext import StrOrPromise

from tables.blackjack.rule_values import CHOICES
from tables.wording.pay_lines import rank


def flag(label: StrOrPromise, help: StrOrPromise = "") -> forms.Field:
    return forms.BooleanField(label=label, help_text=help, required=False)


def choice(
    name: str, label: StrOrPromise, *meanings: StrOrPromise, help: StrOrPromise = ""
) -> forms.Field:
    choices = list(zip(CHOICES[name], meanings, strict=True))
    return forms.ChoiceField(label=label, choices=choices, help_text=help)


def ticks(
    label: StrOrPromise, values: dict[Any, Any], help: StrOrPromise, coerce: Any = str
) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=list(values.items()),
        coerce=coerce,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=help,
    )


def rank_ticks(label: StrOrPromise, ranks: str, help: StrOrPromise) -> forms.Field:
    field = ticks(label, {letter: rank(letter) for letter in ranks}, help)
    field.widget.attrs["class"] = "in-a-row"
    return field


class TotalsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> Any:
        text: str = super().clean(value)
        if span := re.fullmatch(r"([0-9]{1,2}) ?- ?([0-9]{1,2})", text):
            return list(range(int(span[1]), int(span[2]) + 1)) or text
        parts = re.split(r"[\s,;]+", text.strip(" ,;"))
        return (
            [int(p) for p in parts] if all(re.fullmatch("[0-9]{1,2}", p) for p in parts) else text
        )
