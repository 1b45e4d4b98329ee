"""Tables. An admin equips them, a manager sets their game, and a supervisor moves their limits."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html

from tables.admin.base import RoleAdmin
from tables.admin.equipment import warn_of_missing_chips
from tables.floor.house import saving
from tables.models import Role, RuleSet, Table
from tables.models.table import OWN_LIMITS, CardsFrom
from tables.pages.base import holds, staff_of
from tables.pages.fields import AmountField
from tables.wording.money import money

_LIMITS = ["min_bet", "max_bet"]
_RANGE = ["lowest_min_bet", "highest_max_bet"]
_OWN_LIMITS = [name for pair in OWN_LIMITS.values() for name in pair]
_GAME = ["rules", "max_is_for_seat", "burns", "implied_stands"]
_MISTAKES = ["approve_corrections", "approve_stakes", "quick_undo"]
_EQUIPMENT = ["seats", "cards_from", "code_map", "continuous"]


class CodeField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").upper()


class TableForm(forms.ModelForm[Table]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        data, table = self.cleaned_data, self.instance
        low, high = data.get("min_bet"), data.get("max_bet")
        if low == 0:
            self.add_error("min_bet", "The minimum must be more than 0.")
        elif low and high is not None and high < low:
            self.add_error("max_bet", "The maximum cannot be under the minimum.")
        elif low and high and "lowest_min_bet" not in self.fields:
            lowest, highest = table.lowest_min_bet or 0, table.highest_max_bet or 0
            if low < lowest or high > highest:
                self.add_error(None, f"The manager allows {money(lowest)} to {money(highest)}.")
        for least, most in OWN_LIMITS.values():
            if (data.get(least) or 0) > (data.get(most) or high or table.max_bet or 0):
                self.add_error(most, "The maximum cannot be under the minimum.")
        if data.get("cards_from") == CardsFrom.SCANNER and not data.get("code_map"):
            self.add_error("code_map", "A scanner needs a code map.")
        if data.get("quick_undo") and data.get("approve_corrections"):
            self.add_error("quick_undo", "This cannot go with approving every correction.")
        return data


@admin.register(Table)
class TableAdmin(RoleAdmin[Table]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN, Role.MANAGER, Role.SUPERVISOR)
    form = TableForm
    list_display = ["code", "rules", "seats", "limits", "cards_from", "training", "card"]
    list_select_related = ["rules"]
    search_fields = ["code"]

    @admin.display
    def limits(self, table: Table) -> str:
        return f"{money(table.min_bet)} to {money(table.max_bet)}"

    @admin.display(description="a supervisor's range")
    def leeway(self, table: Table) -> str:
        return f"{money(table.lowest_min_bet or 0)} to {money(table.highest_max_bet or 0)}"

    @admin.display
    def other_limits(self, table: Table) -> str:
        amounts = {name: getattr(table, name) for name in _OWN_LIMITS}
        fields: Any = table._meta.get_field
        own = [f"{fields(name).verbose_name} {money(v)}" for name, v in amounts.items() if v]
        return ", ".join(own) or self.get_empty_value_display()

    @admin.display(description="rules card")
    def card(self, table: Table) -> str:
        return format_html('<a href="/rules/table/{}/">Show and print</a>', table.code)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return holds(request, Role.ADMIN)

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> list[Any]:
        is_manager = obj is None or holds(request, Role.MANAGER)
        limits = _LIMITS if is_manager or holds(request, Role.SUPERVISOR) else ["limits"]
        others = {
            "fields": list(OWN_LIMITS.values()),
            "description": "For those that the rules offer. Empty is from one chip up to the "
            "table's maximum. A bet behind has the table's own limits.",
        }
        return [
            (None, {"fields": ["code", "training"]}),
            ("Game", {"fields": _GAME}),
            ("Mistakes", {"fields": _MISTAKES}),
            ("Limits", {"fields": [*limits, *(_RANGE if is_manager else ["leeway"])]}),
            ("Limits of other bets", others if is_manager else {"fields": ["other_limits"]}),
            ("Equipment", {"fields": _EQUIPMENT}),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Table | None = None) -> list[str]:
        if obj is None:
            return []
        game = [] if holds(request, Role.MANAGER) else [*_GAME, *_MISTAKES]
        equipment = [] if holds(request, Role.ADMIN) else _EQUIPMENT
        return ["code", "training", "limits", "leeway", "other_limits", *game, *equipment]

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        said = {"label": db_field.verbose_name.capitalize(), "help_text": db_field.help_text}
        if db_field.name in _LIMITS + _RANGE + _OWN_LIMITS:
            return AmountField.standing_for(db_field)
        if db_field.name == "code":
            return CodeField(**said)
        if db_field.name == "rules":
            return forms.ModelChoiceField(RuleSet.newest(), **said)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Table, form: TableForm, change: bool) -> None:
        saving.save_table(obj, staff_of(request))
        warn_of_missing_chips(request, [obj])
