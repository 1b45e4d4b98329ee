"""Passing a request to the back office's processes, over a socket that only this user can open."""

import socket
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from itertools import chain
from string import punctuation
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment
from wsgiref.util import is_hop_by_hop

from casino.middleware import MAX_UPLOAD
from casino.web.lanes import Places

CLIENT = "HTTP_PITBOOK_CLIENT"  # its scheme and address, which the socket would hide
LENGTH = "HTTP_PITBOOK_LENGTH"  # as the client stated it; a body past the limit is not passed on
STARTING = 30  # seconds to wait for a back office that is not there yet
_CHUNK = 256 * 1024


class Away(Exception):
    """The back office did not answer. It is started again by itself."""


class Relay:
    def __init__(self, path: str, places: Places) -> None:
        self.path, self.places = path, places

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with ExitStack() as stack:
            stack.enter_context(self.places.taken())
            office = stack.enter_context(closing(HTTPConnection("office")))
            try:
                office.sock = self._connect()
                answer = _ask(office, environ)
            except (OSError, HTTPException):
                raise Away from None
            headers = [(n, v) for n, v in answer.getheaders() if not is_hop_by_hop(n)]
            start_response(f"{answer.status} {answer.reason}", headers)
            body = _body(answer, stack.pop_all())
        # Once it has begun, a generator cleans up however the download ends.
        return chain([next(body, b"")], body)

    def _connect(self) -> socket.socket:
        deadline = time.monotonic() + STARTING
        while time.monotonic() < deadline:
            link = socket.socket(socket.AF_UNIX)
            with suppress(FileNotFoundError, ConnectionRefusedError):
                link.connect(self.path)
                return link
            link.close()
            time.sleep(0.05)
        raise Away


def _ask(office: HTTPConnection, environ: WSGIEnvironment) -> HTTPResponse:
    stated = environ.get("CONTENT_LENGTH", "")
    length = int(stated[:18]) if stated.isdecimal() else 0
    body = environ["wsgi.input"].read(length) if 0 < length <= MAX_UPLOAD else b""
    given = {name: value for name, value in environ.items() if name.startswith("HTTP_")} | {
        "HTTP_CONTENT_TYPE": environ.get("CONTENT_TYPE", ""),
        CLIENT: f"{environ['wsgi.url_scheme']} {environ['REMOTE_ADDR']}",
        LENGTH: environ.get("HTTP_TRANSFER_ENCODING") or stated,
    }
    named = {name[5:].replace("_", "-"): value for name, value in given.items() if value}
    headers = {n: v for n, v in named.items() if not is_hop_by_hop(n) and n != "EXPECT"}
    path = quote(environ["PATH_INFO"], encoding="latin-1")
    query = quote(environ.get("QUERY_STRING", ""), punctuation, "latin-1", "replace")
    office.request(environ["REQUEST_METHOD"], f"{path}?{query}", body, headers)
    return office.getresponse()


def _body(answer: HTTPResponse, held: ExitStack) -> Iterator[bytes]:
    with held:
        while chunk := answer.read(_CHUNK):
            yield chunk


def as_sent(environ: WSGIEnvironment) -> WSGIEnvironment:
    """A relayed request as its client sent it."""
    environ["wsgi.url_scheme"], _, environ["REMOTE_ADDR"] = environ.pop(CLIENT).partition(" ")
    length = environ.pop(LENGTH, "0")
    environ["CONTENT_LENGTH" if length.isdecimal() else "HTTP_TRANSFER_ENCODING"] = length
    return environ
