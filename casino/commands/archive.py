"""`pitbook archive`: an incremental backup."""

from pathlib import Path

import click

from casino import startup
from casino.home import Home
from casino.keeping import archiving


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--demo", is_flag=True, help="Work on the demo's home.")
def archive(folder: Path, demo: bool) -> None:
    """Bring the archive in FOLDER up to now, so that the house can be restored to any moment.

    `serve` does this every minute if PITBOOK_ARCHIVE names the folder. It holds the private key
    of the seals, so keep it as safe as the house.
    """
    with startup.up_to_date(Home.find(demo)) as database:
        if error := archiving.once(archiving.cluster_of(database), folder.absolute()):
            raise click.ClickException(f"The archive is not up to date. {error}")
    click.echo(f"{folder} is up to date.")
