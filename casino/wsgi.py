"""The web application. API calls skip the middleware that only pages need."""

import gc
import os
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

import django
from django.conf import settings
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIHandler
from django.urls import resolve
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()


class ApiHandler(WSGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async)
        self._view_middleware: list[object] = []
        chain = convert_exception_to_response(self._get_response)  # type: ignore[attr-defined]
        for path in reversed(settings.API_MIDDLEWARE):
            chain = convert_exception_to_response(import_string(path)(chain))
        self._middleware_chain = chain


_pages, _api = WSGIHandler(), ApiHandler()
resolve("/healthz")  # imports every view now, not during a table's first card
gc.freeze()  # or each full collection would walk all of that, while a table waits
gc.set_threshold(20_000, 20, 100)


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    if settings.BEHIND_PROXY:  # the last address is the one that our own proxy added
        forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
        environ["REMOTE_ADDR"] = forwarded or environ["REMOTE_ADDR"]
    handler = (
        _api if environ["PATH_INFO"].startswith(("/api/v1/", "/healthz", "/metrics")) else _pages
    )
    return handler(environ, start_response)
