"""Passing a reader's codes to the API. Each is on disk before it is sent, and is sent in order."""

import json
import re
import threading
import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from enum import Enum, auto
from itertools import chain
from pathlib import Path
from secrets import token_urlsafe

import click
import httpx

from tables.files.atomic import write_whole

RETRY_PAUSE = 0.25
_SETTLED = (201, 409)  # either way, the card is in the trail

MAX_CODE = 200
BROKEN = "\ufffd"  # stands for what is missing or garbled, so that the code matches no card
_END = re.compile(rb"[\r\n\x03]")
_FRAMING = b" \t\x02"  # some readers wrap a code in STX and ETX
_AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z](?=.)")  # a scanner's name for the kind of barcode


class Break(Enum):
    """What can happen to a line besides bytes."""

    SILENCE = auto()
    UNPLUGGED = auto()
    JOINED_LATE = auto()  # the reader was already sending when the port was opened


def codes_in(chunks: Iterable[bytes | Break]) -> Iterator[str]:
    """The codes that a reader's bytes hold.

    Half of 0113 is 01, which may be another card. So a code counts as whole only if both its ends
    were seen. Any other is given as broken, like noise: that holds the table until the dealer has
    typed the card, where dropping it would give every later card to the wrong hand.
    """
    rest, saw_start = b"", True
    for chunk in chain(chunks, [Break.UNPLUGGED]):
        if isinstance(chunk, bytes):
            *lines, rest = _END.split(rest[: 4 * MAX_CODE] + chunk)
            for line in lines:
                if code := _text(line):
                    yield code if saw_start and len(code) <= MAX_CODE else _broken(code)
                saw_start = True
            continue
        if code := _text(rest):
            yield _broken(code)
        rest = b""
        # What follows a code that stalled may be its other half, or a code of its own.
        if chunk is Break.JOINED_LATE or (chunk is Break.SILENCE and code):
            saw_start = False


def _text(line: bytes) -> str:
    text = line.strip(_FRAMING).decode("utf-8-sig", "replace")
    return _AIM_PREFIX.sub("", "".join(c if c.isprintable() else BROKEN for c in text).strip())


def _broken(code: str) -> str:
    return code[: MAX_CODE - 1] + BROKEN


class Spool:
    """A file for each card that the server has yet to confirm, named by its place in line."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.arrived = threading.Event()
        self._last = max((int(path.stem) for path in self.waiting()), default=0)

    def waiting(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]*.json"))

    def add(self, code: str) -> None:
        self._last += 1
        card = {"code": code, "key": token_urlsafe(9), "time": datetime.now(UTC).isoformat()}
        write_whole(self.folder / f"{self._last:012}.json", json.dumps(card))
        self.arrived.set()


class Sender:
    def __init__(self, http: httpx.Client, spool: Spool) -> None:
        self.http, self.spool = http, spool
        self._trouble: str | None = None

    def run(self, reading: threading.Thread) -> None:
        """Send until the reader has ended and the spool is empty."""
        while True:
            self.spool.arrived.clear()
            more_to_come = reading.is_alive()
            for path in self.spool.waiting():
                while not self._send(json.loads(path.read_bytes())):
                    time.sleep(RETRY_PAUSE)
                path.unlink()
            if not more_to_come:
                return
            self.spool.arrived.wait(RETRY_PAUSE)

    def _send(self, card: dict[str, str]) -> bool:
        waited = datetime.now(UTC) - datetime.fromisoformat(card["time"])
        headers = {
            "Idempotency-Key": card["key"],
            "Pitbook-Waited": f"{waited.total_seconds():.0f}",
        }
        body = {"code": card["code"], "device_time": card["time"]}
        try:
            answer = self.http.post("cards/", json=body, headers=headers)
        except httpx.TransportError as error:
            self._say(f"No answer from the server ({error}). Cards are kept until it is back.")
            return False
        is_problem = answer.headers.get("Content-Type") == "application/problem+json"
        detail = answer.json()["detail"] if is_problem else answer.reason_phrase
        if answer.status_code not in _SETTLED:
            self._say(f"The server said {answer.status_code}: {detail} Cards are kept.")
            return False
        # Never the code: it may be a hole card's.
        self._say(f"A card was not dealt: {detail}" if is_problem else None)
        return True

    def _say(self, trouble: str | None) -> None:
        if trouble != self._trouble:
            click.echo(trouble or "Cards are getting through.", err=True)
        self._trouble = trouble
