"""What the back office's pages share: who is let in, and the admin's frame around them."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache

from tables.models import Staff

View = Callable[..., HttpResponseBase]


class ForOtherRoles(PermissionDenied):
    """Its arguments are the roles that would have been let in."""


def staff_of(request: HttpRequest) -> Staff:
    return cast(Staff, request.user)


def holds(request: HttpRequest, *roles: str) -> bool:
    return request.user.is_authenticated and staff_of(request).holds(*roles)


def for_roles(*roles: str) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        @never_cache
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not holds(request, *roles):
                raise ForOtherRoles(*roles)
            return view(request, *args, **kwargs)

        return guarded

    return guard


def render(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    shared = admin.site.each_context(request)
    return TemplateResponse(request, f"admin/{template}.html", shared | context)
