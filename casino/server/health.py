"""Whether this server can take a card now."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.defaults import server_error

from casino.database import probe
from tables.api.problems import DATABASE_AWAY, Problem, is_busy


def healthz(request: HttpRequest) -> HttpResponse:
    if not probe.can_write():
        message = "A card cannot be written: the database is away, read-only, stalled or full."
        return Problem(503, "database-away", message, 1).response()
    return JsonResponse({"status": "ok"})


def failed_page(request: HttpRequest) -> HttpResponse:
    if not isinstance(sys.exception(), DATABASE_AWAY):
        return server_error(request)
    if is_busy(sys.exception()):
        return busy_page()
    return _unavailable(_("The database is away. Try again in a moment."))


def busy_page() -> HttpResponse:
    return _unavailable(
        _("The server is busy or starting. Reload this page in a moment. No form counts twice.")
    )


def _unavailable(why: str) -> HttpResponse:
    return HttpResponse(why, "text/plain; charset=utf-8", 503, headers={"Retry-After": 1})
