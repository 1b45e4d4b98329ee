"""The bases of the admin's lists whose rows have pages of their own, in place of a form."""

from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, reverse
from django.utils.translation import gettext as _

from tables.admin.base import RoleAdmin, Row
from tables.pages.base import scope_of
from tables.pages.fields import DayField, table_field


class ListAdmin(RoleAdmin[Row]):
    page: ClassVar[str]  # the name of the URL that shows a row, given its id

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return [each for each in super().get_urls() if each.name == name]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _LinkedList


class _LinkedList(ChangeList):
    model_admin: ListAdmin[Any]

    def url_for_result(self, result: Any) -> str:
        return reverse(self.model_admin.page, args=[result.pk])


class _DayAndTable(admin.ListFilter):
    """A form in place of Django's links, which reach no single day before today."""

    title, template = "day and table", "admin/core/day_and_table.html"

    def __init__(self, request: HttpRequest, params: dict[str, Any], *rest: Any) -> None:
        super().__init__(request, params, *rest)
        self.form = forms.Form(request.GET)
        self.form.fields["gaming_day"] = DayField(label=_("Gaming day"), required=False)
        self.form.fields["table"] = table_field(scope_of(request))
        for name in self.form.fields:
            params.pop(name, None)

    def expected_parameters(self) -> list[str | None]:
        return [*self.form.fields]

    def has_output(self) -> bool:
        return True

    def choices(self, changelist: ChangeList) -> Any:
        return []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.form.is_valid():
            return queryset.none()
        chosen = self.form.cleaned_data.items()
        return queryset.filter(**{name: str(value) for name, value in chosen if value})


class ByDayAndTableAdmin(ListAdmin[Row]):
    """A list of rows that have a `gaming_day` and a `table`, and are found by them."""

    table_column = "table"
    list_filter = ["gaming_day", "table"]  # the columns that an address may name

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [_DayAndTable]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.split("__")[0] in self.list_filter
