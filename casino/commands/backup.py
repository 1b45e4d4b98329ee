"""`pitbook backup`: copy all that a house cannot make again."""

from pathlib import Path

import click

from audit.core.jobs import folders
from casino import startup
from casino.backups import dumps, seals
from casino.home import Home


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--demo", is_flag=True, help="Work on the demo's home.")
def backup(folder: Path, demo: bool) -> None:
    """Make a dump inside FOLDER, while dealing goes on, and print its path.

    It holds the private key of the seals, so keep it as safe as the house.
    """
    with startup.opened(Home.find(demo)):
        if not dumps.holds_a_house():
            raise click.ClickException("The database holds no house to back up.")
        seals.require_key()
        try:
            folders.claim(folder.absolute())
            click.echo(dumps.make(folder.absolute(), {"reason": "asked for"}))
        except OSError as error:
            raise click.ClickException(f"No backup was made: {error}") from None
