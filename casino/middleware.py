"""Showing pages in the house's own time."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tables.models import House

Handler = Callable[[HttpRequest], HttpResponse]


def house_time(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(House.current().zone):
            return get_response(request)

    return middleware
