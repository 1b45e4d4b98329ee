"""What the back office's pages share: who is let in, and how they are drawn."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, cast

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.views.decorators.cache import never_cache

from tables.api.base import check_parameters
from tables.errors import Malformed
from tables.models import Staff, TableScope
from tables.wording.messages import message_of

View = Callable[..., HttpResponseBase]


class ForOtherRoles(PermissionDenied):
    """A page that is for other roles. Its arguments are the roles that would have been let in."""


class ForOtherVenues(PermissionDenied):
    pass


def staff_of(request: HttpRequest) -> Staff:
    return cast(Staff, request.user)


def holds(request: HttpRequest, *roles: str) -> bool:
    return request.user.is_authenticated and staff_of(request).holds(*roles)


def scope_of(request: HttpRequest) -> TableScope:
    return staff_of(request).scope


def require_table(request: HttpRequest, table: str) -> str:
    """Return the table's code. Raise ForOtherVenues if it is outside the user's venues."""
    if not scope_of(request).has(table):
        raise ForOtherVenues
    return table


def unknown_parameter(request: HttpRequest, known: Iterable[str]) -> HttpResponse | None:
    """Return the page that refuses a query parameter, if the address has one that is not known."""
    try:
        check_parameters(request, list(known), once=False)
    except Malformed as error:
        page = render(request, "page", title=message_of(error))
        page.status_code = 400
        return page
    return None


class Access(NamedTuple):
    """Whom a page lets in. The menu and every link ask the page for this, and do not repeat it."""

    roles: tuple[str, ...]
    whole_house: bool
    takes: tuple[str, ...] | None

    def admits(self, request: HttpRequest) -> bool:
        is_wide_enough = not self.whole_house or scope_of(request).is_whole_house
        return holds(request, *self.roles) and is_wide_enough


def access_of(view: Callable[..., object], **path: object) -> Access | None:
    """Return whom a view lets in at this path, or None if it has no `for_roles`."""
    access: Callable[..., Access | None] | None = getattr(view, "access", None)
    return access(**path) if access else None


def for_roles(
    *roles: str, whole_house: bool = False, takes: Iterable[str] | None = ()
) -> Callable[[View], View]:
    """Let only these roles in, with only the query parameters that the page `takes`.

    If `takes` is None, any parameter is allowed. A `table` in the path has to be in the user's
    venues. The view has to check any other table itself.
    """

    access = Access(roles, whole_house, None if takes is None else tuple(takes))

    def guard(view: View) -> View:
        @wraps(view)
        @never_cache
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            if not holds(request, *roles):
                raise ForOtherRoles(*roles)
            if whole_house and not scope_of(request).is_whole_house:
                raise ForOtherVenues
            if kwargs.get("table"):
                require_table(request, kwargs["table"])
            refusal = None if takes is None else unknown_parameter(request, takes)
            return refusal or view(request, *args, **kwargs)

        vars(guarded)["access"] = lambda **path: access
        return guarded

    return guard


def render(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    return TemplateResponse(request, f"admin/{template}.html", context)
