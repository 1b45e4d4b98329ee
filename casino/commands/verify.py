"""`pitbook verify`: check the whole trail."""

import os
import sys

import click
from django.db import ProgrammingError
from tqdm import tqdm

from casino import startup
from casino.home import Home


@click.command()
@click.option("--demo", is_flag=True, help="Check the demo's home.")
def verify(demo: bool) -> None:
    """Check every event of every stream. Exits with 1 if any is bad."""
    home = Home.find(demo)
    if not (home.path.exists() or os.environ.get("DATABASE_URL")) and Home.find(True).path.exists():
        home = Home.find(demo=True)
        click.echo("There is no real house, so this checks the demo.", err=True)
    with startup.opened(home):
        from audit import chain

        try:
            ends = chain.stream_ends()
        except ProgrammingError:
            raise startup.no_house(home) from None
        total = sum(ends.values())
        with tqdm(total=total, unit=" events", delay=0.5, disable=None, leave=False) as bar:
            faults = list(chain.faults(ends, bar.update))
    for fault in faults:
        click.echo(fault)
    if faults:
        sys.exit(1)
    click.echo(f"The trail is intact: {total:,} events in {len(ends):,} streams.")
