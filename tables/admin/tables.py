"""Tables. An admin equips them; a manager sets their rules and limits."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from tables.admin.amounts import AmountField, money
from tables.admin.base import RoleAdmin, holds, staff_of
from tables.floor import office
from tables.models import Role, RuleSet, Table

_EQUIPMENT = ["seats"]
_GAME = ["rules", "min_bet", "max_bet"]


class CodeField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").upper()


class TableForm(forms.ModelForm[Table]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        low, high = self.cleaned_data.get("min_bet"), self.cleaned_data.get("max_bet")
        if low == 0:
            self.add_error("min_bet", "The minimum must be more than 0.")
        elif low and high is not None and high < low:
            self.add_error("max_bet", "The maximum cannot be under the minimum.")
        return self.cleaned_data


@admin.register(Table)
class TableAdmin(RoleAdmin[Table]):
    readers = (Role.AUDITOR, Role.SUPERVISOR)
    writers = (Role.ADMIN, Role.MANAGER)
    form = TableForm
    list_display = ["code", "rules", "seats", "limits"]
    list_select_related = ["rules"]
    search_fields = ["code"]

    @admin.display
    def limits(self, table: Table) -> str:
        return f"{money(table.min_bet)} to {money(table.max_bet)}"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return holds(request, Role.ADMIN)

    def get_fields(self, request: HttpRequest, obj: Table | None = None) -> list[Any]:
        game = _GAME if obj is None or holds(request, Role.MANAGER) else ["rules", "limits"]
        return ["code", *game, *_EQUIPMENT]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> list[str]:
        if obj is None:
            return []
        game = [] if holds(request, Role.MANAGER) else ["rules", "limits"]
        return ["code", *game, *([] if holds(request, Role.ADMIN) else _EQUIPMENT)]

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        label = db_field.verbose_name.capitalize()
        match db_field.name:
            case "code":
                return CodeField(label=label, help_text=db_field.help_text)
            case "min_bet" | "max_bet":
                return AmountField(label=label, help_text=db_field.help_text)
            case "rules":
                return forms.ModelChoiceField(RuleSet.newest(), help_text=db_field.help_text)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Table, form: TableForm, change: bool) -> None:
        office.save_table(obj, staff_of(request))
