"""The house's chips, and its readers' code maps."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.admin.waiting import codes_of
from tables.floor.house import caps, saving
from tables.floor.setup import Chips
from tables.models import Chip, CodeMap, House, Role, Table
from tables.pages.base import staff_of
from tables.pages.confirming import confirm
from tables.pages.fields import AmountField
from tables.wording.money import money


def warn_of_missing_chips(request: HttpRequest, tables: Iterable[Table]) -> None:
    """Warn of each table whose rules round payouts to a chip that the house lacks."""
    lacking: dict[int, list[Table]] = defaultdict(list)
    values = Chip.objects.filter(in_use=True).order_by("-value").values_list("value", flat=True)
    chips = Chips(tuple(values), House.current().decimals)
    for table in tables:
        if (rules := caps.rules_of(table)) and not chips.can_pay(rules.smallest_chip):
            lacking[rules.smallest_chip].append(table)
    for chip, at in lacking.items():
        warning = _(
            "The rules at {tables} pay to the nearest {chip}, which no chips of the house make. "
            "Add that chip, or change the rules' smallest chip."
        )
        messages.warning(request, warning.format(tables=codes_of(at), chip=money(chip)))


class ChipForm(SetUpForm[Chip]):
    value = AmountField(label=gettext_lazy("Value"))

    class Meta:
        model = Chip
        fields = ["value", "colour", "in_use"]
        widgets = {"colour": forms.ColorInput}

    def clean_value(self) -> int:
        if not self.cleaned_data["value"]:
            raise forms.ValidationError(_("A chip is worth more than 0."))
        return int(self.cleaned_data["value"])


@admin.register(Chip)
class ChipAdmin(SetUpAdmin[Chip]):
    readers = (Role.AUDITOR, Role.SUPERVISOR, Role.CASHIER)
    writers = (Role.MANAGER,)
    form = ChipForm
    list_display = ["worth", "looks", "in_use"]

    def name_of(self, row: Chip) -> str:
        return money(row.value)

    @admin.display(description=gettext_lazy("value"))
    def worth(self, chip: Chip) -> str:
        return money(chip.value)

    @admin.display(description=gettext_lazy("colour"))
    def looks(self, chip: Chip) -> str:
        disc = format_html('<circle cx="9" cy="9" r="8" fill="{}" stroke="#555"/>', chip.colour)
        return format_html('<svg width="18" height="18">{}</svg>', disc)

    def get_fields(self, request: HttpRequest, obj: Chip | None = None) -> list[Any]:
        return ChipForm.Meta.fields if self.has_change_permission(request) else self.list_display

    def save_model(self, request: HttpRequest, obj: Chip, form: ChipForm, change: bool) -> None:
        saving.save_chip(obj, staff_of(request))
        warn_of_missing_chips(request, Table.objects.select_related("rules"))


class CodeMapForm(SetUpForm[CodeMap]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        if not self.errors and "unique_codes" in self.changed_data:
            confirm(self, CodeMap(codes=self.instance.codes, **self.cleaned_data).warnings())
        return self.cleaned_data


@admin.register(CodeMap)
class CodeMapAdmin(SetUpAdmin[CodeMap]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN,)
    form = CodeMapForm
    list_display = ["name", "size", "unique_codes"]
    lead = gettext_lazy("A code map says which card each of a scanner's codes stands for.")
    fields = ["name", "unique_codes", "size"]
    readonly_fields = ["size"]

    @admin.display(description=gettext_lazy("codes"))
    def size(self, code_map: CodeMap) -> int:
        return len(code_map.codes)

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Redirect to the import page, since a map is made from a file."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        return redirect("import-codes")

    def save_model(
        self, request: HttpRequest, obj: CodeMap, form: CodeMapForm, change: bool
    ) -> None:
        saving.save_code_map(obj, staff_of(request))
