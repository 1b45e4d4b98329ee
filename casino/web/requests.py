"""Taking a request in at the public port, in the form that Django knows."""

import asyncio
import sys
from functools import lru_cache
from io import BytesIO
from typing import Any

from granian.rsgi import HTTPProtocol, Scope

Environ = dict[str, Any]  # WSGI's

PATIENCE = 60  # seconds for a body to arrive


class Busy(Exception):
    """The request got no answer. Every one is safe to send again."""


class Places:
    """The most requests of one kind that may be in hand. Only the event loop counts them."""

    def __init__(self, count: int) -> None:
        self._free = count

    def __enter__(self) -> None:
        if not self._free:
            raise Busy
        self._free -= 1

    def __exit__(self, *error: object) -> None:
        self._free += 1


def environ_of(scope: Scope) -> Environ:
    name, _, port = scope.server.rpartition(":")
    environ = {
        "REQUEST_METHOD": scope.method,
        "PATH_INFO": scope.path.encode().decode("latin-1"),
        "QUERY_STRING": scope.query_string,
        "REMOTE_ADDR": scope.client.rpartition(":")[0].strip("[]"),
        "SERVER_NAME": name,
        "SERVER_PORT": port,
        "wsgi.url_scheme": scope.scheme,
        "wsgi.errors": sys.stderr,
    }
    for header, value in scope.headers.items():
        if "_" not in header:  # which could pose as one that a proxy vouches for
            key = _key(header)
            environ[key] = f"{environ[key]},{value}" if key in environ else value
    return environ


@lru_cache(maxsize=200)
def _key(header: str) -> str:
    key = header.upper().replace("-", "_")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"


async def read_body(environ: Environ, client: HTTPProtocol, most: int) -> None:
    """A body that is too long, or of no stated length, is left unread for the view to refuse."""
    length, body = environ.get("CONTENT_LENGTH", ""), b""
    if length.isdecimal() and 0 < int(length) <= most and "HTTP_TRANSFER_ENCODING" not in environ:
        try:
            async with asyncio.timeout(PATIENCE):
                body = await client()
        except TimeoutError:
            raise Busy from None
    environ["wsgi.input"] = BytesIO(body)
