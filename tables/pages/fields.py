"""Amounts and days in forms: minor units in the database, the currency's own on the page."""

from typing import Any, Self

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.errors import Malformed
from tables.models import Table, TableScope
from tables.wording.messages import message_of
from tables.wording.money import Ambiguous, decimal_mark, money, parse_typed, stored


class _ForColumns(forms.Field):
    @classmethod
    def standing_for(cls, column: Any) -> Self:
        label = capfirst(column.verbose_name)
        return cls(label=label, help_text=column.help_text, required=not column.blank)


class AmountField(_ForColumns):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "size": 14})

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        return stored(value).replace(".", decimal_mark())

    def to_python(self, value: Any) -> int | None:
        if not str(value or "").strip():
            return None
        try:
            return parse_typed(str(value))
        except Ambiguous as error:
            raise forms.ValidationError(message_of(error)) from None
        except Malformed:
            hint = _("Write an amount like {example}.")
            raise forms.ValidationError(hint.format(example=money(125_000))) from None


class DayField(_ForColumns, forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not 2000 <= value.year <= 2999:
            raise forms.ValidationError(_("Give a day in this millennium."))


class _TableField(forms.ModelChoiceField[Table]):
    def to_python(self, value: Any) -> Table | None:
        return super().to_python(str(value or "").upper())


def table_field(scope: TableScope) -> forms.Field:
    """Return an optional field that narrows a search or a report to one table."""
    texts: dict[str, Any] = {"label": gettext_lazy("Table"), "empty_label": gettext_lazy("Any")}
    return _TableField(Table.objects.filter(scope.by("code")), required=False, **texts)
