"""The web application. API calls skip the machinery that only pages need."""

import gc
import os
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.conf import settings
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler, WSGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse
from django.urls import resolve
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

_resolve = lru_cache(maxsize=10_000)(resolve)  # a few routes for each table


def _view(request: HttpRequest) -> HttpResponse:
    match = _resolve(request.path_info)
    response = match.func(request, **match.kwargs)
    return response.render() if hasattr(response, "render") else response  # type: ignore[no-any-return]


class ApiHandler:
    """Django's handler without its signals, cookies and streaming."""

    def __init__(self) -> None:
        self.answer: Any = convert_exception_to_response(_view)
        for path in reversed(settings.API_MIDDLEWARE):
            self.answer = convert_exception_to_response(import_string(path)(self.answer))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = self.answer(WSGIRequest(environ))
        if response.status_code >= 500:
            close_old_connections()  # so that the next request connects afresh
        start_response(f"{response.status_code} {response.reason_phrase}", [*response.items()])
        return [response.content]


_pages, _api = WSGIHandler(), ApiHandler()
resolve("/healthz")  # imports every view now, not during a table's first card
gc.freeze()  # or each full collection would walk all of that, while a table waits
gc.set_threshold(20_000, 20, 100)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if settings.BEHIND_PROXY:  # the last address is the one that our own proxy added
        forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
        environ["REMOTE_ADDR"] = forwarded or environ["REMOTE_ADDR"]
    is_api = environ["PATH_INFO"].startswith(("/api/v1/", "/healthz", "/metrics"))
    return (_api if is_api else _pages)(environ, start_response)
