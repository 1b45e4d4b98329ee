"""`pitbook restore`: bring a house back from a backup."""

from pathlib import Path

import click

from audit.seals.notes import BadSeal
from casino import backups, startup
from casino.home import Home


@click.command()
@click.argument("backup", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--keep-seals", is_flag=True, help="Go on with the seals that are in the home.")
def restore(backup: Path, keep_seals: bool) -> None:
    """Restore BACKUP into a new home with an empty database, and verify it.

    The seals go on in a new epoch, which records the break for good.
    """
    backups.check(backup)
    home = Home.find()
    with startup.opened(home, create=True, as_owner=True) as database:
        from audit.seals import operating
        from audit.verifying import whole

        database.require_owner()
        backups.load(backup, keep_seals)
        database.prepare()
        try:
            facts = operating.open_epoch(f"Restored from {backup.resolve().name}")
        except BadSeal as error:
            raise click.ClickException(
                f"It is restored, but its seals do not hold: {error}."
            ) from None
        found = whole.verify()
    if found.faults:
        raise click.ClickException("It is restored, but is not intact. Run `pitbook verify`.")
    click.echo(f"{found.events:,} events are restored in {home.path}, and verified.")
    click.echo(
        f"Epoch {facts['epoch']} is open. Declare a gap at each table that has played since."
    )
