"""Cutting a card reader's bytes into codes, and noticing a code that it repeats."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from itertools import chain

MAX_CODE = 200
BROKEN = "\ufffd"  # stands for what is missing or garbled, so that the code matches no card
QUICKEST_DRAW = 0.35  # seconds. No hand draws a second card sooner.
_STX = b"\x02"
_MARKS = re.compile(rb"([\x02\r\n\x03\x04\x17])")  # STX, and the ends: CR, LF, ETX, EOT and ETB
_CONTROLS = bytes([*range(32), 127])
_AIM_PREFIX = re.compile(r"^\][A-Za-z][0-9A-Za-z](?=.)")  # a scanner's name for the kind of barcode


class Break(Enum):
    """What can happen to a line besides bytes."""

    PAUSE = auto()  # a short one, as between two frames
    SILENCE = auto()
    UNPLUGGED = auto()
    JOINED_LATE = auto()  # the reader was already sending when the port was opened


class _Cutter:
    def __init__(self) -> None:
        self.rest = b""
        self.saw_start = True
        self.in_frame = False  # the rest came after an STX
        self.is_framed = False  # the last code did

    def take(self, chunk: bytes) -> Iterator[str]:
        for piece in _MARKS.split(chunk):
            if piece == _STX:
                if self.in_frame and re.search(rb"\w", self.rest):
                    yield from self.end(is_whole=self.has_an_end)
                self.rest, self.saw_start, self.in_frame = b"", True, True  # that was noise
            elif _MARKS.fullmatch(piece):
                yield from self.end()
                self.saw_start = True
            else:
                self.rest = self.rest[: 4 * MAX_CODE] + piece

    def note(self, event: Break) -> Iterator[str]:
        if self.has_an_end:
            yield from self.end()
            self.saw_start = True
        elif event is not Break.PAUSE:
            cut = list(self.end(is_whole=False))
            yield from cut
            # What follows a code that stalled may be its other half, or a code of its own.
            self.saw_start &= not (event is Break.SILENCE and cut)
        self.saw_start &= event is not Break.JOINED_LATE

    @property
    def has_an_end(self) -> bool:
        """Whether the rest ends in another control character. With more after it, that is noise."""
        return 0 < len(self.rest.rstrip(_CONTROLS)) < len(self.rest)

    def end(self, is_whole: bool = True) -> Iterator[str]:
        line, in_frame = self.rest.rstrip(_CONTROLS) or self.rest, self.in_frame
        self.rest, self.in_frame = b"", False
        # Between frames there may be a checksum, and noise.
        is_noise = self.is_framed and not in_frame and not re.search(rb"\w.*\w", line)
        if (code := _text(line)) and not is_noise:
            self.is_framed = in_frame
            is_whole = is_whole and self.saw_start and len(code) <= MAX_CODE
            yield code if is_whole else code[: MAX_CODE - 1] + BROKEN


def codes_in(chunks: Iterable[bytes | Break]) -> Iterator[str]:
    """Yield the codes that a reader's bytes hold.

    Half of 0113 is 01, which may be another card. So a code counts as whole only if both its ends
    were seen. Any other is given as broken, which holds the table until the dealer has typed the
    card. Dropping it would give every later card to the wrong hand.
    """
    cutter = _Cutter()
    for chunk in chain(chunks, [Break.UNPLUGGED]):
        yield from cutter.take(chunk) if isinstance(chunk, bytes) else cutter.note(chunk)


def with_repeats_marked(
    codes: Iterable[str], clock: Callable[[], float] = time.monotonic
) -> Iterator[tuple[str, bool]]:
    """Yield each code, and whether it repeats the last one sooner than a hand can draw.

    A reader repeats a card for as long as it lies there, so only the first repeat is given.
    """
    last, since, is_marked = None, 0.0, False
    for code in codes:
        is_repeat = code == last and BROKEN not in code and clock() - since < QUICKEST_DRAW
        if not (is_repeat and is_marked):
            yield code, is_repeat
        # The time that storing it took does not count, or a slow disk would hide a repeat.
        last, since, is_marked = code, clock(), is_repeat


def _text(line: bytes) -> str:
    text = line.strip(b" \t").decode("utf-8-sig", "replace")
    return _AIM_PREFIX.sub("", "".join(c if c.isprintable() else BROKEN for c in text).strip())
