"""`pitbook archive`: an incremental backup."""

from pathlib import Path

import click

from casino import startup
from casino.backups import archiving
from casino.backups.archive import retire
from casino.home import Home


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--demo", is_flag=True, help="Work on the demo's home.")
@click.option("--last", is_flag=True, help="Then keep no more log for this folder.")
def archive(folder: Path, demo: bool, last: bool) -> None:
    """Bring the archive in FOLDER up to now, so that the house can be restored to any moment.

    `serve` does this every minute if PITBOOK_ARCHIVE names the folder. It holds the private key
    of the seals, so keep it as safe as the house.
    """
    with startup.up_to_date(Home.find(demo)) as database:
        cluster = archiving.cluster_of(database)
        error = archiving.run_once(cluster, folder.absolute())
        if last:
            retire(cluster, folder)
        if error:
            raise click.ClickException(f"The archive is not up to date. {error}")
    click.echo(f"{folder} is up to date.")
