"""`pitbook migrate`: bring the database up to this release."""

import click

from casino import startup
from casino.home import Home


@click.command()
def migrate() -> None:
    """Update the schema as its owner, and give the services' role its rights. `serve` does too."""
    with startup.opened(Home.find(), as_owner=True) as database:
        database.prepare()
    click.echo("The database is up to date.")
