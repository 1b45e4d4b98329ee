"""Cutting a card reader's bytes into codes."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import chain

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
