"""The text of a file, whichever way Excel or Notepad saved it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from charset_normalizer import from_bytes
from charset_normalizer.utils import identify_sig_or_bom

from tables.errors import Malformed, Phrase

PIECE = 256 * 1024


def unicode_text(content: bytes) -> str | None:
    """Return the text of a file in UTF-8, UTF-16 or UTF-32, or None if it is in none of them."""
    # With one character to judge by, the library does not ask whether the text looks like prose.
    found = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "utf_32"],
        preemptive_behaviour=False,
        steps=1,
        chunk_size=1,
        threshold=100,
    ).best()
    return None if found is None or "\0" in str(found) else str(found)


def text_of(content: bytes) -> str:
    """Return the text of a file in Unicode, or else in Windows-1252."""
    if (text := unicode_text(content)) is not None:
        return text
    with suppress(UnicodeError):
        if b"\0" not in content:
            return content.decode("cp1252")
    raise Malformed(Phrase("The file is not text in UTF-8, UTF-16 or Windows-1252."))


def pieces_of(file: IO[bytes]) -> Iterator[str]:
    """Yield the text of a file that is too long for memory, a piece at a time."""
    mark, rest = None, b""
    while content := rest + (more := file.read(PIECE)):
        # In each of the encodings, a character ends with four ASCII bytes that are in step.
        ends = (
            end for end in range(len(content) // 4 * 4, 0, -4) if content[end - 4 : end].isascii()
        )
        end = next(ends, len(content)) if len(more) == PIECE else len(content)
        yield text_of((mark or b"") + content[:end])
        mark, rest = identify_sig_or_bom(content)[1] if mark is None else mark, content[end:]
