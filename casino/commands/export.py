"""`pitbook export`: a flat file of shifts, rounds or wagers."""

import shutil
import sys
from collections.abc import Iterator
from datetime import datetime

import click
from tqdm import tqdm

from casino import startup
from casino.home import Home

_DAY = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.argument("name", type=click.Choice(["shifts", "rounds", "wagers"]))
@click.option("--first", type=_DAY, required=True, help="The first gaming day.")
@click.option("--last", type=_DAY, help="The last gaming day. Default: the first.")
@click.option("--table", help="Only this table's.")
@click.option("--format", type=click.Choice(["csv"]), default="csv", expose_value=False)
@click.option("--demo", is_flag=True, help="Read the demo's home.")
def export(
    name: str, first: datetime, last: datetime | None, table: str | None, demo: bool
) -> None:
    """Write one row for each shift, round or wager to standard output."""
    if last and last < first:
        raise click.UsageError("--last is before --first.")
    with startup.up_to_date(Home.find(demo)):
        from audit.core.documents import download
        from audit.core.period import Period
        from audit.data import flat_files
        from tables.models import Table, TableScope

        if table and not Table.objects.filter(pk=table.upper()).exists():
            raise click.BadParameter("There is no such table.", param_hint="--table")
        scope = TableScope((table.upper(),) if table else None)
        period = Period(first.date(), (last or first).date(), scope=scope)
        shifts = flat_files.shifts_in(period)

        def pieces() -> Iterator[bytes]:
            each, total = flat_files.in_turn(shifts), shifts.count()
            bar = tqdm(each, total=total, unit=" shifts", delay=0.5, disable=None)
            return flat_files.pieces(name, bar)

        with download.made_whole(pieces, f"{name}-{period.file_name}.csv", None) as file:
            shutil.copyfileobj(file, sys.stdout.buffer)
