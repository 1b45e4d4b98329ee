"""Admin pages that show one thing in a template of their own, in place of a form."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from tables.admin.base import RoleAdmin, Row
from tables.pages.base import render


class PageAdmin(RoleAdmin[Row]):
    takes_posts = False

    def page(self, request: HttpRequest, id: str) -> HttpResponse:
        raise NotImplementedError

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        reads = request.method in ("GET", "HEAD")
        if not (self.has_view_permission(request) and (reads or self.takes_posts)):
            raise PermissionDenied
        return self.page(request, object_id)

    def row(self, request: HttpRequest, id: str) -> Row:
        row = self.get_object(request, id)
        if row is None:
            raise Http404
        return row

    def render(self, request: HttpRequest, template: str, **context: object) -> HttpResponse:
        return render(request, template, opts=self.opts, **context)
