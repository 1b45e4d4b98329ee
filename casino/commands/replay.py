"""`pitbook replay`: play hand histories, with no database."""

import json
import sys
from collections import Counter
from collections.abc import Iterator

import click

from casino.commands.history_files import TOO_LONG, Unreadable, on_every_core, printable
from tables.blackjack.histories import Verdict, judge
from tables.blackjack.money import format_amount


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line for each round.")
@click.option("--quiet", is_flag=True, help="Print only the rounds that do not hold.")
@click.option(
    "--decimals", default=2, show_default=True, type=click.IntRange(0, 4), help="The currency's."
)
def replay(files: tuple[str, ...], as_json: bool, quiet: bool, decimals: int) -> None:
    """Say what each round of a hand history pays, or why it is illegal.

    A FILE of - is standard input. Exits with 1 if any round is illegal, unfinished, has an
    unknown key or differs from its net, and with 2 if a file cannot be read or has no rounds.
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
    too_long = Verdict(None, None, TOO_LONG)
    return on_every_core(lambda line: judge(line, decimals) if line else too_long, name, silent)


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
    return printable(line) + "\n"
