"""Django's handler cut down to what the API needs: no signals, cookies or streaming."""

from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.exception import convert_exception_to_response, response_for_exception
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.security import SecurityMiddleware
from django.urls import resolve
from django.utils import translation
from prometheus_client import Counter

FAILED_REQUESTS = Counter("pitbook_failed_requests", "API calls that were answered with 5xx.")
_resolve = lru_cache(maxsize=10_000)(resolve)  # a few routes for each table


class _ReplyStyle(NamedTuple):
    """How to answer a client. It is the same for each of its requests, so it is worked out once."""

    language: str
    headers: list[tuple[str, str]]


class StartedRequest(NamedTuple):
    """A request whose view has returned. The response may not be rendered yet."""

    request: HttpRequest
    style: _ReplyStyle
    response: Any


class ApiHandler:
    def __init__(self) -> None:
        self.security = SecurityMiddleware(lambda request: HttpResponse())
        self.answer: Any = convert_exception_to_response(self._answer)
        self.style = lru_cache(maxsize=100)(self._style)
        self.last_good_host: str | None = None

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self.finish(self.begin(environ), start_response)

    def begin(self, environ: WSGIEnvironment) -> StartedRequest:
        request = WSGIRequest(environ)
        style = self.style(environ.get("HTTP_ACCEPT_LANGUAGE", ""), request.scheme)
        translation.activate(style.language)
        return StartedRequest(request, style, self.answer(request))

    def finish(self, started: StartedRequest, start_response: StartResponse) -> Iterable[bytes]:
        request, style, response = started
        if hasattr(response, "render"):
            translation.activate(style.language)
            try:
                response = response.render()
            except Exception as error:
                response = response_for_exception(request, error)
        if response.status_code >= 500:
            FAILED_REQUESTS.inc()
            close_old_connections()  # so that the next request connects afresh
        headers = [*response.items(), *style.headers]
        if not response.streaming:
            headers.append(("Content-Length", str(len(response.content))))
        start_response(f"{response.status_code} {response.reason_phrase}", headers)
        body: Iterable[bytes] = response if response.streaming else [response.content]
        return body

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        if (host := request.META.get("HTTP_HOST", "")) != self.last_good_host:
            request.get_host()  # refuses one that is not allowed
            self.last_good_host = host
        if to_https := self.security.process_request(request):
            return to_https
        match = _resolve(request.path_info)
        response: HttpResponseBase = match.func(request, **match.kwargs)
        return response

    def _style(self, accept_language: str, scheme: str | None) -> _ReplyStyle:
        environ = {"REQUEST_METHOD": "GET", "wsgi.input": BytesIO(), "wsgi.url_scheme": scheme}
        request = WSGIRequest(environ | {"HTTP_ACCEPT_LANGUAGE": accept_language})
        language = translation.get_language_from_request(request)
        blank = HttpResponse(headers={"Content-Language": language, "Vary": "Accept-Language"})
        del blank["Content-Type"]
        return _ReplyStyle(language, [*self.security.process_response(request, blank).items()])
