"""`pitbook replay`: play hand histories, with no database."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from typing import IO

import click
from tqdm import tqdm

from tables.blackjack.histories import Verdict, judge
from tables.blackjack.money import format_amount

MAX_LINE = 64 * 1024


class Unreadable(Exception):
    pass


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each round.")
@click.option("--quiet", is_flag=True, help="Print only the rounds that do not hold.")
@click.option(
    "--decimals", default=2, show_default=True, type=click.IntRange(0, 4), help="The currency's."
)
def replay(files: tuple[str, ...], as_json: bool, quiet: bool, decimals: int) -> None:
    """Say what each round of a hand history pays, or why it is illegal.

    A FILE of - is standard input. Exits with 1 if any round is illegal, unfinished or differs
    from its net, and with 2 if a file cannot be read.
    """
    tally: Counter[str] = Counter()
    show = _json_line if as_json else _plain_line
    for name in files:
        try:
            for number, verdict in _verdicts(name, decimals, quiet):
                tally["wrong" if verdict.error else "right"] += 1
                if verdict.error or not quiet:
                    sys.stdout.write(show(f"{name}, line {number}", verdict, decimals))
        except Unreadable as error:
            click.echo(f"Cannot read {name}: {error}.", err=True)
            tally["unread"] += 1
    if not as_json:
        rounds = tally["right"] + tally["wrong"]
        click.echo(f"Rounds: {rounds:,}. Holding: {tally['right']:,}. Not: {tally['wrong']:,}.")
    sys.exit(2 if tally["unread"] else 1 if tally["wrong"] else 0)


def _verdicts(name: str, decimals: int, quiet: bool) -> Iterator[tuple[int, Verdict]]:
    # Rounds scrolling past on the terminal are progress enough, and would tear a bar.
    silent = not sys.stderr.isatty() or (sys.stdout.isatty() and not quiet)
    try:
        with click.open_file(name, encoding="utf-8-sig", errors="replace") as file:
            size = os.fstat(file.fileno()).st_size or None
            with tqdm(total=size, unit="B", unit_scale=True, delay=0.5, disable=silent) as bar:
                for number, line in enumerate(_lines(file), start=1):
                    bar.update(len(line))
                    # Joining files leaves each one's byte order mark at the start of a line.
                    if text := line.strip().removeprefix("\ufeff"):
                        yield number, _verdict(text, len(line), decimals)
    except OSError as error:
        raise Unreadable((error.strerror or str(error)).lower()) from None


def _lines(file: IO[str]) -> Iterator[str]:
    """Each line, or just too much of one that is too long."""
    while line := file.readline(MAX_LINE + 1):
        if "\0" in line:
            raise Unreadable("it is not UTF-8 text")
        yield line
        while line and not line.endswith("\n"):
            line = file.readline(MAX_LINE)


def _verdict(text: str, length: int, decimals: int) -> Verdict:
    if length > MAX_LINE:
        return Verdict(None, None, f"A line may have {MAX_LINE:,} characters at most.")
    if "\ufffd" in text:
        return Verdict(None, None, "This is not UTF-8 text. Save the file as UTF-8.")
    return judge(text, decimals)


def _json_line(place: str, verdict: Verdict, decimals: int) -> str:
    nets = {s: format_amount(net, decimals) for s, net in (verdict.nets or {}).items()} or None
    error = verdict.error and f"{place}: {verdict.error}"
    return json.dumps({"id": verdict.id, "net": nets, "error": error}) + "\n"


def _plain_line(place: str, verdict: Verdict, decimals: int) -> str:
    if verdict.error:
        name = "" if verdict.id is None else f" ({verdict.id})"
        line = f"{place}{name}: {verdict.error}"
    else:
        paid = ", ".join(
            f"seat {seat} {'+' * (net > 0)}{format_amount(net, decimals)}"
            for seat, net in (verdict.nets or {}).items()
        )
        line = f"{place if verdict.id is None else verdict.id}: {paid}"
    # An id is someone's text, and must not be able to drive the terminal.
    return (line if line.isprintable() else repr(line)[1:-1]) + "\n"
