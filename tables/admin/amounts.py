"""Amounts and days in forms: minor units in the database, the currency's own on the page."""

from typing import Any, ClassVar

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from tables.admin.base import RoleAdmin, Row
from tables.blackjack.money import format_amount
from tables.blackjack.refusals import Malformed
from tables.models import House
from tables.money import decimal_mark, money, parse_typed


class AmountField(forms.Field):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "size": 14})

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        return format_amount(value, House.current().decimals).replace(".", decimal_mark())

    def to_python(self, value: Any) -> int | None:
        if not str(value or "").strip():
            return None
        try:
            return parse_typed(str(value))
        except Malformed:
            said = _("Write an amount like {example}.")
            raise forms.ValidationError(said.format(example=money(125_000))) from None


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not 2000 <= value.year <= 2999:
            raise forms.ValidationError(_("Give a day in this millennium."))


class AmountsAdmin(RoleAdmin[Row]):
    """For a model with amounts among its fields."""

    amounts: ClassVar[list[str]]

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if db_field.name not in self.amounts:
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        label = db_field.verbose_name.capitalize()
        return AmountField(label=label, help_text=db_field.help_text, required=not db_field.blank)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: Any = None
    ) -> Row | None:
        row = super().get_object(request, object_id, from_field)
        if row and not self.has_change_permission(request):  # Django would show minor units
            for name in self.amounts:
                setattr(row, name, money(getattr(row, name) or 0))
        return row
