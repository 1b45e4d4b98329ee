"""What every admin page shares: roles decide who is let in, and nothing is ever deleted."""

from typing import Any, ClassVar, TypeVar

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import RelatedFieldWidgetWrapper
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from tables.pages.base import holds, scope_of, staff_of

Row = TypeVar("Row", bound=models.Model)


class RoleAdmin(admin.ModelAdmin[Row]):
    readers: ClassVar[tuple[str, ...]] = ()
    writers: ClassVar[tuple[str, ...]] = ()
    # Someone who is limited to some venues sees only the rows whose table is theirs. Rows that have
    # no table are the whole house's, and they may read those but not change them.
    table_column: ClassVar[str | None] = None
    by_venue: ClassVar[bool] = False  # likewise for rows that name a venue, or none for every one
    lead: ClassVar[StrOrPromise] = ""  # what the rows are for, said above their list
    figures: ClassVar[tuple[str, ...]] = ()  # the list's columns whose digits line up
    actions: Any = None
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Row]:
        rows = super().get_queryset(request)
        if self.by_venue and (own := staff_of(request).venues):
            return rows.filter(models.Q(venue__in=own) | models.Q(venue=None))
        return rows.filter(scope_of(request).by(self.table_column)) if self.table_column else rows

    def formfield_for_dbfield(
        self, db_field: Any, request: HttpRequest, **kwargs: Any
    ) -> forms.Field | None:
        """Return Django's field, without its row of hyphens and its icons that open pop-ups."""
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and isinstance(field.widget, RelatedFieldWidgetWrapper):
            field.widget = field.widget.widget
        if isinstance(field, forms.ModelChoiceField):
            if field.empty_label:
                field.empty_label = self.with_no_venue() if db_field.name == "venue" else "-"
        elif isinstance(field, forms.TypedChoiceField):
            choices: Any = field.choices
            field.choices = [(value, "-" if value == "" else label) for value, label in choices]
        return field

    def with_no_venue(self) -> str:
        """Return what it means that a row names no venue."""
        return _("Every venue")

    def writes(self, request: HttpRequest) -> bool:
        is_writer = holds(request, *self.writers)
        return is_writer and bool(self.table_column or scope_of(request).is_whole_house)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return holds(request, *self.readers, *self.writers)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.writes(request)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.writes(request)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would filter by any column, so a URL could spell out a hash letter by letter.
        return lookup.split("__")[0] in self.list_filter and super().lookup_allowed(
            lookup, value, request
        )
