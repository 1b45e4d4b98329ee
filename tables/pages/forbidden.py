"""The pages for a 403, which say why and where to go instead."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tables.models import Role
from tables.pages.base import ForOtherRoles, ForOtherVenues, render


def page(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, ForOtherVenues):
        return _refusal(request, title=_("That is outside your venues."), other_venue=True)
    wanted = exception.args if isinstance(exception, ForOtherRoles) else ()
    roles = [role.label for role in Role if role in wanted]
    return _refusal(request, title=_("Forbidden"), roles=roles)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Return the page for a failed CSRF check, which mostly follows signing in again."""
    return _refusal(
        request, title=_("That form is out of date, and nothing was saved."), expired=True
    )


def _refusal(request: HttpRequest, **context: object) -> HttpResponse:
    response = render(request, "403", **context)
    response.status_code = 403
    return response
