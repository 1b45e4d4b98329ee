"""Venues and their legal caps."""

from itertools import chain, islice
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.admin.limits import over_the_win_cap
from tables.admin.stale import SetUpAdmin, SetUpForm
from tables.admin.waiting import codes_of
from tables.floor import hours, states
from tables.floor.house import saving
from tables.floor.shifts.working import ShiftOpened
from tables.models import Cap, Event, Role, Table, Venue
from tables.models.venue import DAYS
from tables.pages.base import staff_of
from tables.wording.money import money

_HOURS = gettext_lazy(
    "Write 19:00-01:00 for an evening that ends after midnight. A day that is left empty is "
    "closed, and if all are empty there is no limit."
)


def has_opened_there(table: Table) -> bool:
    """Return whether the table's last shift was opened at the venue that it now has."""
    opens = Event.objects.filter(kind=ShiftOpened.kind, stream=table.code).order_by("-shift")
    seq = opens.values_list("seq", flat=True).first() if table.venue_id else None
    return seq is not None and states.at(table.code, seq).setup.venue == table.venue_id


def tell_of_lowered(request: HttpRequest, tables: list[Table]) -> None:
    if tables:
        message = _("The limits at {tables} were lowered to the cap.")
        messages.warning(request, message.format(tables=codes_of(tables)))


class HoursField(forms.CharField):
    def clean(self, value: Any) -> str:
        typed: str = super().clean(value)
        if typed and not hours.span(typed):
            raise forms.ValidationError(_("Write hours like 19:00-01:00."))
        return hours.span(typed) or ""


class VenueForm(SetUpForm[Venue]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        first, last = map(self.cleaned_data.get, ("licensed_from", "licensed_until"))
        if first and last and last < first:
            self.add_error("licensed_until", _("The licence ends before it begins."))
        return self.cleaned_data


@admin.register(Venue)
class VenueAdmin(SetUpAdmin[Venue]):
    readers = (Role.AUDITOR,)
    writers = (Role.ADMIN, Role.MANAGER)
    form = VenueForm
    list_display = ["name", "address", "licence", "licensed_until", "share", "tables"]
    search_fields = ["name", "address", "licence"]

    def get_fieldsets(self, request: HttpRequest, obj: Venue | None = None) -> list[Any]:
        return [
            (None, {"fields": self.columns_except(*DAYS)}),
            (_("Opening hours"), {"fields": DAYS, "description": _HOURS}),
        ]

    @admin.display(description=gettext_lazy("Tables"))
    def tables(self, venue: Venue) -> str:
        return codes_of(venue.table_set.all())

    def get_queryset(self, request: HttpRequest) -> QuerySet[Venue]:
        own, venues = staff_of(request).venues, Venue.objects.prefetch_related("table_set")
        return venues.filter(pk__in=own) if own else venues

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        if db_field.name in DAYS:
            return HoursField(
                label=db_field.verbose_name.capitalize(), required=False, max_length=40
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Venue, form: Any, change: bool) -> None:
        saving.save_venue(obj, staff_of(request))


class CapForm(SetUpForm[Cap]):
    def clean(self) -> dict[str, Any]:
        super().clean()
        for name in ("stake", "win"):
            if self.cleaned_data.get(name) == 0:
                self.add_error(name, _("A limit must be more than 0."))
        return self.cleaned_data


@admin.register(Cap)
class CapAdmin(SetUpAdmin[Cap]):
    readers = (Role.AUDITOR, Role.ADMIN)
    writers = (Role.MANAGER,)
    by_venue = True
    form = CapForm
    list_display = ["since", "place", "largest_stake", "largest_win"]
    figures = ("largest_stake", "largest_win")

    @admin.display(description=gettext_lazy("venue"))
    def place(self, cap: Cap) -> str:
        return str(cap.venue or _("Every venue"))

    @admin.display(description=gettext_lazy("largest stake"))
    def largest_stake(self, cap: Cap) -> str:
        return money(cap.stake) if cap.stake else "-"

    @admin.display(description=gettext_lazy("largest win on one hand"))
    def largest_win(self, cap: Cap) -> str:
        return money(cap.win) if cap.win else "-"

    def get_fields(self, request: HttpRequest, obj: Cap | None = None) -> list[Any]:
        return ["venue", "since", "stake", "win"] if self.writes(request) else [*self.list_display]

    def save_model(self, request: HttpRequest, obj: Cap, form: Any, change: bool) -> None:
        tell_of_lowered(request, saving.save_cap(obj, staff_of(request)))
        tables = Table.objects.exclude(venue=None).select_related("rules")
        for warning in islice(chain.from_iterable(map(over_the_win_cap, tables)), 10):
            messages.warning(request, warning)
