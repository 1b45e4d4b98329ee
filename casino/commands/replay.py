"""`pitbook replay`: play hand histories, with no database."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

import click
from tqdm import tqdm

from tables.blackjack.histories import Verdict, doubts, judge
from tables.blackjack.money import format_amount
from tables.blackjack.refusals import Malformed
from tables.files.text import text_of

MAX_LINE = 64 * 1024
MAX_MEGABYTES = 1024
_MEGABYTE = 1024 * 1024
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")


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
    text, rounds = _text(name), 0
    # Rounds scrolling past on the terminal are progress enough, and would tear a bar.
    silent = not sys.stderr.isatty() or (sys.stdout.isatty() and not quiet)
    with tqdm(total=len(text), unit="B", unit_scale=True, delay=0.5, disable=silent) as bar:
        for number, found in enumerate(_LINE.finditer(text), start=1):
            bar.update(len(found[0]))
            # Joining files leaves each one's byte order mark at the start of a line.
            if not (line := found[0].strip().removeprefix("\ufeff")):
                continue
            rounds += 1
            if len(line) > MAX_LINE:
                yield (
                    number,
                    Verdict(None, None, f"A line may have {MAX_LINE:,} characters at most."),
                )
                continue
            for doubt in doubts(line, decimals):
                click.echo(f"Warning: {name}, line {number}: {doubt}", err=True)
            yield number, judge(line, decimals)
    if not rounds:
        click.echo(f"Warning: {name} is empty, so no round of it was checked.", err=True)


def _text(name: str) -> str:
    try:
        with click.open_file(name, "rb") as file:
            content = b"".join(islice(iter(partial(file.read, _MEGABYTE), b""), MAX_MEGABYTES + 1))
        if len(content) > MAX_MEGABYTES * _MEGABYTE:
            raise Unreadable(f"it has more than {MAX_MEGABYTES:,} MB, so split it")
        return text_of(content)
    except OSError as error:
        raise Unreadable((error.strerror or str(error)).lower()) from None
    except Malformed:
        raise Unreadable("it is not text in UTF-8, UTF-16 or Windows-1252") from None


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
