"""What `pitbook verify` does with an inspector's bundle."""

import os
from pathlib import Path

import click
from tqdm import tqdm

from audit.seals.notes import Verifier
from tables.blackjack.money import format_amount


def inspect(path: Path, keys: list[Verifier]) -> int:
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
    django.setup()  # for the kinds of event. Nothing here opens a database.
    from audit.inspection import checking

    try:
        with tqdm(unit=" events", delay=0.5, disable=None, leave=False) as bar:
            found = checking.examine(path, keys, bar.update)
    except checking.BadArchive as error:
        click.echo(f"The bundle does not hold. {error}")
        return 1
    listed, (origin, size, *_) = found.contents, found.checkpoint
    tables = "all tables" if listed.tables is None else ", ".join(listed.tables)
    click.echo(f"The bundle holds. It is sealed in {origin}, at size {size}.")
    click.echo(
        f"It is for {listed.house!r}, {tables}, gaming days {listed.first} to {listed.last}."
    )
    click.echo(f"Nothing is changed or left out among its {found.events:,} events:")
    for each in listed.ranges:
        click.echo(f"  {each.stream} {each.first} to {each.last}")
    click.echo(f"Rounds that replay to what was paid: {found.rounds:,}.")
    click.echo(
        f"Shifts whose reports the events give: {found.shifts:,}. Signed off: {found.final:,}."
    )
    for name, amount in found.totals.items():
        figure = name.replace("_", " ").capitalize()
        click.echo(f"{figure}: {format_amount(amount, listed.decimals)} {listed.currency}")
    return 0
