"""The base of the admin's lists whose rows have pages of their own, in place of a form."""

from typing import Any, ClassVar

from django.contrib.admin.views.main import ChangeList
from django.http import HttpRequest
from django.urls import URLPattern, reverse

from tables.admin.base import RoleAdmin, Row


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
