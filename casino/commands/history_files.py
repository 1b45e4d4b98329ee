"""Reading the lines of a file of hand histories, for the commands that take one."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import click
from more_itertools import chunked
from tqdm import tqdm

from tables import cores
from tables.errors import Malformed
from tables.files.text import pieces_of

MAX_LINE = 64 * 1024
MAX_MEGABYTES = 1024
TOO_LONG = f"A line may have {MAX_LINE:,} characters at most."
_BREAK = re.compile(r"\r\n|\n|\r(?!\Z)")  # a \r at the end of a piece may be half of one
_BATCH = 250  # lines that one core takes at a time
Result = TypeVar("Result")


class Unreadable(Exception):
    pass


def histories(name: str, silent: bool) -> Iterator[tuple[int, str | None]]:
    """Yield each line that is not blank, with its number. One that is too long comes as None."""
    rounds = 0
    for number, written in enumerate(_lines(name, silent), start=1):
        # Joining files leaves each one's byte order mark at the start of a line.
        line = written.strip().removeprefix("\ufeff")
        rounds += bool(line)
        if len(line) > MAX_LINE:
            yield number, None
        elif line:
            yield number, line
    if not rounds:
        raise Unreadable("it has no rounds")


def on_every_core(
    work: Callable[[str | None], Result], name: str, silent: bool
) -> Iterator[tuple[int, Result]]:
    """Yield what `work` makes of each of a file's histories, in order, with its line's number.

    If the file turns out to be unreadable part of the way, the lines before that still come first.
    """
    failures: list[Unreadable] = []

    def readable() -> Iterator[tuple[int, str | None]]:
        try:
            yield from histories(name, silent)
        except Unreadable as error:
            failures.append(error)

    batches = chunked(readable(), _BATCH)
    for done in cores.each(lambda batch: [(n, work(line)) for n, line in batch], batches):
        yield from done
    if failures:
        raise failures[0]


def _lines(name: str, silent: bool) -> Iterator[str]:
    most, rest, length = MAX_MEGABYTES * 1024 * 1024, "", 0
    try:
        size = 0 if name == "-" else Path(name).stat().st_size
        bar = tqdm(total=size or None, unit="B", unit_scale=True, delay=0.5, disable=silent)
        with bar, click.open_file(name, "rb") as file:
            for piece in pieces_of(file):
                if max(size, length := length + len(piece)) > most:
                    raise Unreadable(f"it has more than {MAX_MEGABYTES:,} MB, so split it")
                *lines, rest = _BREAK.split(rest[-2 * MAX_LINE :] + piece)
                yield from lines
                bar.update(len(piece))
        yield rest
    except OSError as error:
        raise Unreadable((error.strerror or str(error)).lower()) from None
    except Malformed:
        raise Unreadable("it is not text in UTF-8, UTF-16 or Windows-1252") from None


def printable(line: str) -> str:
    """Escape control characters, so that people's text in a history cannot drive the terminal."""
    return line if line.isprintable() else repr(line)[1:-1]
