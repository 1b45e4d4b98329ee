"""A request at the public port: taking it in as Django knows it, and sending its answer."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterable
from functools import lru_cache
from io import BytesIO
from typing import Any

Environ = dict[str, Any]  # WSGI's
Message = dict[str, Any]  # ASGI's, as is its scope
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], object]
Headers = Iterable[tuple[str, str]]

TIMEOUT = 60  # seconds for a body to arrive


class Busy(Exception):
    """The request got no answer. Every one is safe to send again."""


class Capacity:
    """The most requests of one kind that may be in hand. Only the event loop counts them."""

    def __init__(self, count: int) -> None:
        self._free = count

    def __enter__(self) -> None:
        if not self._free:
            raise Busy
        self._free -= 1

    def __exit__(self, *error: object) -> None:
        self._free += 1


def environ_of(scope: Message) -> Environ:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": scope["server"][1],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for header, value in scope["headers"]:
        if key := _key(header):
            # Django reads none but ASCII, and granian would drop a whole relayed header for it.
            text = value.decode("ascii", "backslashreplace")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ


@lru_cache(maxsize=200)
def _key(header: bytes) -> str | None:
    if b"_" in header:  # which could pose as one that a proxy has set
        return None
    key = header.decode().upper().replace("-", "_")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"


async def read_body(environ: Environ, receive: Receive, most: int) -> None:
    """Read the body, unless it is too long or has no stated length. The view refuses those."""
    length, body = environ.get("CONTENT_LENGTH", ""), BytesIO()
    if length.isdecimal() and 0 < int(length) <= most and "HTTP_TRANSFER_ENCODING" not in environ:
        try:
            async with asyncio.timeout(TIMEOUT):
                while body.tell() < int(length):
                    message = await receive()
                    body.write(message.get("body", b""))
                    if not message.get("more_body") and body.tell() < int(length):
                        raise Busy  # its sender has gone
        except TimeoutError:
            raise Busy from None
    body.seek(0)
    environ["wsgi.input"] = body


def answer(send: Send, status: int, headers: Headers, body: bytes) -> None:
    """Send a whole answer. Any thread may call this, since granian takes it with no awaiting."""
    _begin(send, status, headers)
    send({"type": "http.response.body", "body": body})


def answer_with_file(send: Send, status: int, headers: Headers, path: str) -> None:
    """Answer with a file, which granian reads only as fast as the client takes it."""
    _begin(send, status, headers)
    send({"type": "http.response.pathsend", "path": path})


def _begin(send: Send, status: int, headers: Headers) -> None:
    encoded = [(name.encode(), value.encode("latin-1")) for name, value in headers]
    send({"type": "http.response.start", "status": status, "headers": encoded})
