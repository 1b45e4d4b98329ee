"""Passing a request to the back office's processes, over a socket that only this user can open."""

import asyncio
import time
from contextlib import closing, suppress
from string import punctuation
from urllib.parse import quote
from wsgiref.util import is_hop_by_hop

from granian.rsgi import HTTPProtocol

from casino.web.requests import Busy, Environ

CLIENT = "HTTP_PITBOOK_CLIENT"  # its scheme and address, which the socket would hide
LENGTH = "HTTP_PITBOOK_LENGTH"  # as the client stated it; a body past the limit is not passed on
STARTING = 30  # seconds to wait for a back office that is not there yet
_CHUNK = 256 * 1024


class Relay:
    def __init__(self, path: str) -> None:
        self.path = path

    async def serve(self, environ: Environ, client: HTTPProtocol) -> None:
        answer, office = await self._connect()
        with closing(office):
            try:
                office.write(_request(environ))
                status, headers = _parsed(await answer.readuntil(b"\r\n\r\n"))
            except (OSError, EOFError):  # it has died, and is started again by itself
                raise Busy from None
            body = client.response_stream(status, headers)
            while chunk := await answer.read(_CHUNK):
                await body.send_bytes(chunk)

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        deadline = time.monotonic() + STARTING
        while time.monotonic() < deadline:
            with suppress(FileNotFoundError, ConnectionRefusedError):
                return await asyncio.open_unix_connection(self.path, limit=_CHUNK)
            await asyncio.sleep(0.05)
        raise Busy


def _request(environ: Environ) -> bytes:
    """In HTTP/1.0, so that the answer is not cut into chunks and ends with the connection."""
    body: bytes = environ["wsgi.input"].getvalue()
    given = {name: value for name, value in environ.items() if name.startswith("HTTP_")} | {
        "HTTP_CONTENT_TYPE": environ.get("CONTENT_TYPE"),
        "HTTP_CONTENT_LENGTH": str(len(body)),
        "HTTP_EXPECT": None,
        CLIENT: f"{environ['wsgi.url_scheme']} {environ['REMOTE_ADDR']}",
        LENGTH: environ.get("HTTP_TRANSFER_ENCODING") or environ.get("CONTENT_LENGTH"),
    }
    named = {name[5:].replace("_", "-"): value for name, value in given.items() if value}
    path = quote(environ["PATH_INFO"], encoding="latin-1")
    query = quote(environ["QUERY_STRING"], punctuation)
    lines = [f"{environ['REQUEST_METHOD']} {path}?{query} HTTP/1.0"]
    lines += [f"{name}: {value}" for name, value in named.items() if not is_hop_by_hop(name)]
    return "\r\n".join([*lines, "", ""]).encode("latin-1", "replace") + body


def _parsed(head: bytes) -> tuple[int, list[tuple[str, str]]]:
    first, *lines = head.decode("latin-1").rstrip("\r\n").split("\r\n")
    headers = [(name, value.strip()) for name, _, value in (each.partition(":") for each in lines)]
    return int(first.split()[1]), [each for each in headers if not is_hop_by_hop(each[0])]


def as_sent(environ: Environ) -> Environ:
    """A relayed request as its client sent it."""
    environ["wsgi.url_scheme"], _, environ["REMOTE_ADDR"] = environ.pop(CLIENT).partition(" ")
    length = environ.pop(LENGTH, "0")
    environ["CONTENT_LENGTH" if length.isdecimal() else "HTTP_TRANSFER_ENCODING"] = length
    return environ
