"""Showing pages in the house's own time and the reader's own language."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from tables.models import House

Handler = Callable[[HttpRequest], HttpResponse]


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
