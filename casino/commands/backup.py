"""`pitbook backup`: copy all that a house cannot make again."""

from pathlib import Path

import click

from casino import backups, startup
from casino.home import Home


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--demo", is_flag=True, help="Work on the demo's home.")
def backup(folder: Path, demo: bool) -> None:
    """Make a backup inside FOLDER, while dealing goes on, and print its path.

    It holds the private key of the seals, so keep it as safe as the house.
    """
    with startup.opened(Home.find(demo)):
        try:
            click.echo(backups.make(folder.absolute()))
        except OSError as error:
            raise click.ClickException(f"No backup was made: {error}") from None
