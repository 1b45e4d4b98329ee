"""What every admin page shares: roles decide who is let in, and nothing is ever deleted."""

from typing import Any, ClassVar, TypeVar

from django.contrib import admin
from django.db import models
from django.http import HttpRequest

from tables.pages.base import holds

Row = TypeVar("Row", bound=models.Model)


class RoleAdmin(admin.ModelAdmin[Row]):
    readers: ClassVar[tuple[str, ...]] = ()
    writers: ClassVar[tuple[str, ...]] = ()
    actions: Any = None
    show_facets = admin.ShowFacets.NEVER

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return holds(request, *self.readers, *self.writers)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return holds(request, *self.writers)

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return holds(request, *self.writers)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would filter by any column, so a URL could spell out a hash letter by letter.
        return lookup.split("__")[0] in self.list_filter and super().lookup_allowed(
            lookup, value, request
        )
