"""What every request goes through, besides Django's own middleware."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from tables.models import House

Handler = Callable[[HttpRequest], HttpResponse]
MAX_UPLOAD = 11 * 1024 * 1024  # the largest file that any page takes, and its form


def house_time(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(House.current().zone):
            return get_response(request)

    return middleware


def own_language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Left active, like the browser's language before it: the page may be rendered later.
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
        return get_response(request)

    return middleware


def plain_refusals(get_response: Handler) -> Handler:
    """Turn away what no page could use, before any of it is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length[:18]) > MAX_UPLOAD:
            said = "A file may be 10 MB at most, and a spreadsheet 1 MB."
            return HttpResponse(said, "text/plain", 413)
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponse("An address may not hold a null character.", "text/plain", 400)
        return get_response(request)

    return middleware
