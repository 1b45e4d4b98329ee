"""The house's tax bands and account numbers, and the question before a host's share changes."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.models import Bookkeeping
from audit.models.months import ACCOUNTS
from audit.months import books, closing
from audit.months.calendar import Month
from audit.months.events import BookkeepingSaved
from audit.months.tax import Band
from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.admin.venues import VenueAdmin, VenueForm
from tables.floor.house import saving
from tables.models import Role, Venue
from tables.pages.base import staff_of
from tables.pages.confirming import confirm
from tables.pages.fields import AmountField
from tables.wording.money import decimal_mark, money

MOST_BANDS = 20
_BAND = re.compile(r"(\d{1,3}(?:[.,\u066b]\d{1,4})?)\s*[%\u066a](\D*)(.*)")
_HOW = gettext_lazy(
    "One band on each line, from the lowest: its percentage, and the month's win up to which it "
    "holds. The last has only a percentage. For example 3.5% 50000, then 4.5% 134000, then 6.75%."
)


class BandsField(forms.CharField):
    widget = forms.Textarea({"rows": 4, "cols": 30, "dir": "ltr"})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(_written, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Band]:
        bands = [_band(line.strip()) for line in super().clean(value).splitlines() if line.strip()]
        limits = [limit for _percent, limit in bands]
        if len(bands) > MOST_BANDS:
            raise forms.ValidationError(_("There may be 20 bands at most."))
        if bands and limits[-1] is not None:
            raise forms.ValidationError(_("End with a band that has only a percentage."))
        if not all(limits[:-1]):
            raise forms.ValidationError(_("Each band but the last needs an amount."))
        if limits[:-1] != sorted(set(filter(None, limits))):
            raise forms.ValidationError(_("Each band's amount has to be above the one before."))
        return bands


def _written(band: Band) -> str:
    percent, limit = band
    up_to = AmountField().prepare_value(limit) or ""
    return f"{percent.replace('.', decimal_mark())}% {up_to}".strip()


def _band(line: str) -> Band:
    if len(re.findall(r"[%\u066a]", line)) > 1:
        raise forms.ValidationError(_("Put each band on a line of its own."))
    parts = _BAND.fullmatch(line)
    percent = Decimal(re.sub(r"[,\u066b]", ".", parts[1])) if parts else None
    if parts is None or percent is None or percent > 100:
        raise forms.ValidationError(
            _("{line} does not begin with a percentage.").format(line=line[:60])
        )
    return f"{percent.normalize():f}", AmountField().to_python(parts[3])


class BookkeepingForm(SetUpForm[Bookkeeping]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        was, data = self.instance, self.cleaned_data
        if not self.errors and was.tax_bands and (month := closing.first_ended_and_open()):
            bands = [*map(list, data["tax_bands"])]
            if (bands, data["carries_losses"]) != (was.tax_bands, was.carries_losses):
                warning = _(
                    "This also changes the tax of each month from {month} on, since those are "
                    "not closed. If it is a new rate, close the months of the old one first."
                )
                confirm(self, [warning.format(month=month.name)])
        return data


@admin.register(Bookkeeping)
class BookkeepingAdmin(SetUpAdmin[Bookkeeping]):
    readers = (Role.AUDITOR,)
    writers = (Role.MANAGER,)
    form = BookkeepingForm

    @admin.display(description=gettext_lazy("gaming tax"))
    def bands(self, row: Bookkeeping) -> str:
        return "\n".join(map(_written, row.tax_bands))

    def get_fieldsets(self, request: HttpRequest, obj: Bookkeeping | None = None) -> list[Any]:
        tax = ["tax_bands" if self.writes(request) else "bands", "carries_losses"]
        return [(None, {"fields": tax}), (_("Account numbers"), {"fields": [*ACCOUNTS]})]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_view_permission(request):
            return redirect("admin:audit_bookkeeping_change", 1)
        return super().changelist_view(request, extra_context)

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: Any = None
    ) -> Bookkeeping:
        row = Bookkeeping.current()
        row._state.adding = False  # so that a form knows of a save that came after it was opened
        return row

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if db_field.name == "tax_bands":
            return BandsField(
                label=_("Gaming tax"), help_text=_HOW, required=False, max_length=2000
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Bookkeeping, form: Any, change: bool) -> None:
        saving.save_row(BookkeepingSaved, obj, staff_of(request))


class HostForm(VenueForm):
    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if not self.errors and self.instance.pk and data["share"] != self.instance.share:
            confirm(self, _shares_that_change(self.instance, Venue(share=data["share"])))
        return data


def _shares_that_change(was: Venue, now: Venue) -> Iterator[str]:
    """Yield a warning for each month that has ended, is open, and would owe another amount."""
    message = _(
        "This also changes the host's share for {month} from {was} to {now}, since that month is "
        "not closed. If it is a new agreement, close the months of the old one first."
    )
    tables = list(was.table_set.values_list("code", flat=True))
    month = closing.first_ended_and_open()
    while month and month < Month.current():
        win = books.of(month).total(tables).get("win", 0)
        old, new = was.share_of(win), now.share_of(win)
        if old != new:
            yield message.format(month=month.name, was=money(old), now=money(new))
        month = month.later(1)


admin.site.unregister(Venue)


@admin.register(Venue)
class HostAdmin(VenueAdmin):
    """The venues' own pages, with a form that knows of the books."""

    form = HostForm
