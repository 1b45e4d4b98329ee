"""What every request goes through, besides Django's own middleware."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy

from tables.models import House

Handler = Callable[[HttpRequest], HttpResponse]
MAX_UPLOAD = 11 * 1024 * 1024  # the largest file that any page takes, and its form
_TOO_LARGE = "pitbook.too_large"
_WHY = gettext_lazy("Nothing was saved. A file may be 10 MB at most.")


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
    """Refuse a null character in an address, or too large an upload, before reading the body.

    A form with too large a file gets its own page again, with the reason on top.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return HttpResponse("An address may not hold a null character.", "text/plain", 400)
        length = request.META.get("CONTENT_LENGTH", "")
        if not length.isdecimal() or int(length[:18]) <= MAX_UPLOAD:
            return get_response(request)
        request.method, request.META[_TOO_LARGE] = "GET", True
        page = get_response(request)
        if page.status_code != 200 or not page.get("Content-Type", "").startswith("text/html"):
            return HttpResponse(str(_WHY), "text/plain; charset=utf-8", 413)
        page.status_code = 413
        return page

    def say_why(request: HttpRequest, *_view: object) -> None:
        if _TOO_LARGE in request.META:
            messages.error(request, _WHY)

    vars(middleware)["process_view"] = say_why  # which Django calls once messages can be added
    return middleware
