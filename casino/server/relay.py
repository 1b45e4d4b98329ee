"""Passing a request to the back office's processes, over a socket that only this user can open."""

import asyncio
import os
import time
from contextlib import closing, suppress
from string import punctuation
from tempfile import TemporaryFile
from urllib.parse import quote
from wsgiref.util import is_hop_by_hop

from casino.server.requests import Busy, Environ, Send, answer, answer_with_file

CLIENT = "HTTP_PITBOOK_CLIENT"  # its scheme and address, which the socket would hide
LENGTH = "HTTP_PITBOOK_LENGTH"  # as the client stated it; a body past the limit is not passed on
STARTING = 30  # seconds to wait for a back office that is not there yet
_CHUNK = 256 * 1024
_IN_MEMORY = 4 * _CHUNK  # a longer body waits for its client on disk
_OPENED_WITHIN = 30  # seconds. Granian opens a file for itself as soon as it is told of it.


class Relay:
    def __init__(self, path: str) -> None:
        self.path = path

    async def serve(self, environ: Environ, send: Send) -> None:
        """Relay a request. Nothing is sent until the answer is whole, so a cut one is a 503."""
        reader, writer = await self._connect()
        with closing(writer):
            try:
                writer.write(_request(environ))
                status, headers = _parsed(await reader.readuntil(b"\r\n\r\n"))
                stated = {name.lower(): value for name, value in headers}.get("content-length", 0)
                length = 0 if environ["REQUEST_METHOD"] == "HEAD" or status == 304 else int(stated)
                if length <= _IN_MEMORY:
                    answer(send, status, headers, await reader.readexactly(length))
                else:
                    answer_with_file(send, status, headers, await _spooled(reader, length))
            except (OSError, EOFError):  # it has died, and is started again by itself
                raise Busy from None

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        deadline = time.monotonic() + STARTING
        while time.monotonic() < deadline:
            with suppress(FileNotFoundError, ConnectionRefusedError):
                return await asyncio.open_unix_connection(self.path, limit=_CHUNK)
            await asyncio.sleep(0.05)
        raise Busy


async def _spooled(reader: asyncio.StreamReader, length: int) -> str:
    """Copy a body to a file that has no name to be left behind, and return a path that opens it."""
    with TemporaryFile() as file:
        for left in range(length, 0, -_CHUNK):
            await asyncio.to_thread(file.write, await reader.readexactly(min(left, _CHUNK)))
        kept = os.dup(file.fileno())
    asyncio.get_running_loop().call_later(_OPENED_WITHIN, os.close, kept)
    return f"/proc/self/fd/{kept}"


def _request(environ: Environ) -> bytes:
    """Write the request in HTTP/1.0, so that its answer is not chunked."""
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
    """Put back the client's scheme, address and stated length in a relayed request."""
    environ["wsgi.url_scheme"], _, environ["REMOTE_ADDR"] = environ.pop(CLIENT).partition(" ")
    length = environ.pop(LENGTH, "0")
    environ["CONTENT_LENGTH" if length.isdecimal() else "HTTP_TRANSFER_ENCODING"] = length
    return environ
