"""The house's tax and its accounts, and the question before a host's share changes."""

import re
from collections.abc import Iterator
from copy import copy
from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from audit.models import Bookkeeping, RevenueAccount
from audit.models.months import ACCOUNTS
from audit.months import books, closing
from audit.months.calendar import Month
from audit.months.dues import Terms, wins_of
from audit.months.events import BookkeepingSaved, RevenueAccountSaved
from audit.months.tax import Band
from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.admin.venues import VenueAdmin, VenueForm
from tables.floor.house import saving
from tables.models import Game, Role, Venue
from tables.models.game import BLACKJACK, game_name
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
            is_changed = {"carries_losses", "taxes_each_venue"} & {*self.changed_data}
            if is_changed or [*map(list, data["tax_bands"])] != was.tax_bands:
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
        tax += ["taxes_each_venue"] * Venue.objects.exists()
        accounts: dict[str, Any] = {"fields": [*ACCOUNTS]}
        if _splits_revenue():
            accounts["description"] = format_html(
                '<a href="{}">{}</a>',
                reverse("admin:audit_revenueaccount_changelist"),
                _("Give a venue or a game its own revenue account or cost centre"),
            )
        return [(None, {"fields": tax}), (_("Account numbers"), accounts)]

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


def _splits_revenue() -> bool:
    return Venue.objects.exists() or Game.objects.exists()


class RevenueAccountForm(SetUpForm[RevenueAccount]):
    def _get_validation_exclusions(self) -> set[str]:
        # A house with no venues or no games is not asked for them, but has one row for each too.
        return set(super()._get_validation_exclusions()) - {"venue", "game"}  # type: ignore[misc]


@admin.register(RevenueAccount)
class RevenueAccountAdmin(SetUpAdmin[RevenueAccount]):
    readers = (Role.AUDITOR,)
    writers = (Role.MANAGER,)
    by_venue = True
    form = RevenueAccountForm
    list_display = ["__str__", "number", "name", "cost_centre"]

    def get_fields(self, request: HttpRequest, obj: RevenueAccount | None = None) -> list[Any]:
        which = ["venue"] * Venue.objects.exists() + ["game"] * Game.objects.exists()
        return [*which, "number", "name", "cost_centre"]

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if db_field.name == "game":
            names = sorted({BLACKJACK, *Game.objects.values_list("name", flat=True)})
            choices = [("", _("Every game")), *((name, game_name(name)) for name in names)]
            return forms.ChoiceField(label=_("Game"), choices=choices, required=False)
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(
        self, request: HttpRequest, obj: RevenueAccount, form: Any, change: bool
    ) -> None:
        saving.save_row(RevenueAccountSaved, obj, staff_of(request))


class HostForm(VenueForm):
    def clean(self) -> dict[str, Any]:
        data = super().clean()
        terms = {"share", "minimum_share", "rent"} & {*self.changed_data}
        if not self.errors and self.instance.pk and terms:
            changed = copy(self.instance)
            vars(changed).update({name: data[name] for name in terms})
            confirm(self, _shares_that_change(self.instance, changed))
        return data


def _shares_that_change(was: Venue, now: Venue) -> Iterator[str]:
    """Yield a warning for each month that has ended, is open, and would owe another amount."""
    message = _(
        "This also changes the host's share for {month} from {was} to {now}, since that month is "
        "not closed. If it is a new agreement, close the months of the old one first."
    )
    terms, month = Terms(), closing.first_ended_and_open()
    while month and month < Month.current():
        wins, hosts = wins_of(books.of(month).days), (terms.host(v, month) for v in (was, now))
        old, new = (h.rent + h.share_of(sum(wins[code] for code in h.tables)) for h in hosts)
        if old != new:
            yield message.format(month=month.name, was=money(old), now=money(new))
        month = month.later(1)


admin.site.unregister(Venue)


@admin.register(Venue)
class HostAdmin(VenueAdmin):
    """The venues' own pages, with a form that knows of the books."""

    form = HostForm
