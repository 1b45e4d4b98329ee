"""`pitbook survey`: explain results and look for leaks in hand histories, with no database."""

import json
import sys
from collections.abc import Iterator

import click

from audit.protection.survey.evidence import ROUNDS_AN_HOUR, Finding
from audit.protection.survey.floor import Survey
from audit.protection.survey.parts import Parts
from casino.commands import surveyed_files
from casino.commands.history_files import printable
from tables.blackjack.money import format_amount

_IF_ANY = ("corrections", "side", "adjustments")
_COLUMNS = ("rounds", "wagered", "net", "edge", "timing", "play", *_IF_ANY, "luck")
_CONSISTENT_WITH = {
    "counting": "counting cards",
    "hole-card": "knowing the hole card",
    "short-shoe": "missing or added cards",
    "mistakes": "mistakes that favour one bettor",
    "results": "a result too good for chance",
}
_PATTERNS = {
    "joins": " (joining only good shoes)",
    "fives": " (aces and fives)",
    "sides": " (for a side bet)",
    "loses": " (for the house)",
}
_GROUPS = {"A": "aces", "T": "tens", "high": "tens and aces", "small": "small cards"}
_GROUPS |= {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_REASONS = {"overfull": "more cards than the decks hold"}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--decimals", default=2, show_default=True, type=click.IntRange(0, 4), help="The currency's."
)
def survey(files: tuple[str, ...], as_json: bool, decimals: int) -> None:
    """Explain each patron's result, and say what is not consistent with chance.

    Each round needs its table and its shoe. A FILE of - is standard input. Exits with 0 whatever
    is found, with 1 if a round is illegal, and with 2 if a file cannot be read or is empty.

    The JSON has patrons, dealers, tables, findings and left_out. Amounts are from the players'
    side. The net is split into edge, timing, play and luck, and any corrections, side and
    adjustments. luck_z is the luck in standard deviations, and wagered is the sum of first bets.

    A finding's kind is counting, hole-card, short-shoe, mistakes or results. It names its patron,
    dealer or table, and has odds, worth_an_hour, shoes and rounds. A counter's pattern is bets,
    joins, fives or sides.

    A shoe that comes twice is added up twice, but is no more evidence. One with a tenth more cards
    than its decks hold is not counted.
    """
    floor, statuses = Survey(), {0}

    def report(fault: surveyed_files.Fault) -> None:
        click.echo(printable(str(fault)), err=True)
        floor.left_out.update(["illegal"] if fault.line else [])
        statuses.add(1 if fault.line else 2)

    surveyed_files.add_to(floor, files, decimals, report)
    groups = {"patrons": floor.patrons, "dealers": floor.dealers, "tables": floor.tables}
    explained = {
        group: {name: _parts(own[name], decimals, group != "patrons") for name in sorted(own)}
        for group, own in groups.items()
    }
    findings = [_finding(each, floor, decimals) for each in floor.findings()]
    if as_json:
        click.echo(json.dumps({**explained, "findings": findings, "left_out": floor.left_out}))
    else:
        for line in _plain(explained, findings, floor):
            click.echo(printable(line))
    sys.exit(max(statuses))


def _parts(parts: Parts, decimals: int, shared: bool) -> dict[str, object]:
    amounts = {"wagered": parts.wagered, "net": parts.net, **parts.explained()}
    kept = {k: v for k, v in amounts.items() if v or k not in _IF_ANY}
    return {
        **({} if shared else {"rounds": parts.rounds}),
        **{name: format_amount(amount, decimals) for name, amount in kept.items()},
        "luck_z": round(parts.luck_z(shared=shared), 2),
    }


def _finding(finding: Finding, floor: Survey, decimals: int) -> dict[str, object]:
    return {
        "kind": finding.kind,
        **finding.who.parts,
        "pattern": finding.pattern,
        "odds": finding.odds(floor.watched[finding.kind]),
        "worth_an_hour": format_amount(finding.an_hour, decimals),
        "shoes": finding.shoes,
        "rounds": finding.rounds,
        "tables": sorted(finding.tables),
    }


def _plain(
    explained: dict[str, dict[str, dict[str, object]]],
    findings: list[dict[str, object]],
    floor: Survey,
) -> Iterator[str]:
    for group, rows in explained.items():
        columns = [c for c in (*_COLUMNS, "luck_z") if any(c in row for row in rows.values())]
        lines = [[group, *("first_bets" if c == "wagered" else c for c in columns)]]
        lines += [[name, *(str(row.get(c, "")) for c in columns)] for name, row in rows.items()]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        for name, *cells in lines if rows else ():
            yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
        yield from [""] if rows else ()
    for each in findings:
        named = ("patron", "dealer", "table", "seat", "shift", "cards")
        who = ", ".join(f"{part} {each[part]}" for part in named if part in each)
        yield (
            f"Consistent with {_CONSISTENT_WITH[str(each['kind'])]}{_how(each)}: {who}. "
            f"Chance does this less than once in {each['odds']:,}. Over {each['rounds']:,} rounds "
            f"it gave the players {each['worth_an_hour']} an hour of {ROUNDS_AN_HOUR}."
        )
    if not findings:
        yield "No findings." if floor.tables else "No round was surveyed."
    for reason, rounds in floor.left_out.items():
        yield f"Rounds left out of some or all tests ({_REASONS.get(reason, reason)}): {rounds:,}."


def _how(finding: dict[str, object]) -> str:
    direction, _hyphen, group = str(finding["pattern"]).partition("-")
    return (
        f" (too {direction} {_GROUPS.get(group, f'{group}s')})"
        if group
        else _PATTERNS.get(direction, "")
    )
