"""An HTTP client of bare sockets, since it shares the machine with what it measures."""

import asyncio
import re
from typing import NamedTuple, Self
from uuid import uuid4

import msgspec

from casino.demo.keys import TableKeys
from casino.demo.players import Call

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


class Answer(NamedTuple):
    status: int
    head: bytes
    body: bytes


def post(table: TableKeys, call: Call) -> bytes:
    body = msgspec.json.encode(call.body)
    head = (
        f"POST /api/v1/tables/{table['table']}/{call.route}/ HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {table['token']}\r\nIdempotency-Key: {uuid4()}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    return head.encode() + body


def get(table: TableKeys, etag: bytes) -> bytes:
    head = (
        f"GET /api/v1/tables/{table['table']}/ HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {table['token']}\r\nIf-None-Match: "
    )
    return head.encode() + etag + b"\r\n\r\n"


class Connection(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def to(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def ask(self, request: bytes) -> Answer:
        self.writer.write(request)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        body = await self.reader.readexactly(int(length[1])) if length else b""
        return Answer(int(head[9:12]), head, body)

    async def enter(self, request: bytes) -> Answer:
        answer = await self.ask(request)
        if answer.status != 201:
            raise SystemExit(f"An entry was not accepted: {answer.body.decode()}")
        return answer
