"""The house's chips, and its readers' code maps."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.admin.waiting import codes_of
from tables.blackjack.rules import Rules
from tables.errors import Malformed
from tables.files.cells import MAX_BYTES
from tables.floor.cards import codes
from tables.floor.house import saving
from tables.floor.setup import Chips
from tables.models import Chip, CodeMap, House, Role, Table
from tables.pages.base import staff_of
from tables.pages.fields import AmountField
from tables.wording.messages import message_of
from tables.wording.money import money


def warn_of_missing_chips(request: HttpRequest, tables: Iterable[Table]) -> None:
    """A table's rules round payouts to their smallest chip, which the house has to have."""
    lacking: dict[int, list[Table]] = defaultdict(list)
    values = Chip.objects.filter(in_use=True).order_by("-value").values_list("value", flat=True)
    chips = Chips(tuple(values), House.current().decimals)
    for table in tables:
        if not chips.can_pay(chip := Rules.parse(table.rules.data, chips.decimals).smallest_chip):
            lacking[chip].append(table)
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
    file = forms.FileField(
        label=gettext_lazy("File"),
        required=False,
        help_text=gettext_lazy(
            "A spreadsheet with the headings code and card. "
            "A card is written like 8h, or cut. It replaces all the codes."
        ),
    )

    class Meta:
        model = CodeMap
        fields = ["name"]

    def clean_file(self) -> None:
        upload = self.cleaned_data["file"]
        if upload is None and not self.instance.codes:
            raise forms.ValidationError(_("Choose a file."))
        try:
            if upload:
                self.instance.codes = codes.parse(upload.read(MAX_BYTES + 1))
        except Malformed as error:
            raise forms.ValidationError(message_of(error)) from None


@admin.register(CodeMap)
class CodeMapAdmin(SetUpAdmin[CodeMap]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN,)
    form = CodeMapForm
    list_display = ["name", "size"]

    @admin.display(description=gettext_lazy("codes"))
    def size(self, code_map: CodeMap) -> int:
        return len(code_map.codes)

    def get_fields(self, request: HttpRequest, obj: CodeMap | None = None) -> list[Any]:
        return ["name", "file" if self.has_change_permission(request) else "size"]

    def save_model(
        self, request: HttpRequest, obj: CodeMap, form: CodeMapForm, change: bool
    ) -> None:
        saving.save_code_map(obj, staff_of(request))
