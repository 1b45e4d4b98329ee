"""`pitbook restore`: bring a house back from a backup."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from audit.core.jobs import folders
from audit.integrity.seals.notes import BadSeal
from casino import startup
from casino.backups import dumps, recovery
from casino.backups.archive import Chain
from casino.database import safety
from casino.environment import Environment
from casino.home import Home
from tables import cores


def _moment(context: click.Context, option: object, text: str | None) -> datetime | None:
    if text is None:
        return None
    with suppress(ValueError):
        if (moment := datetime.fromisoformat(text.strip())).tzinfo:
            return moment
    raise click.BadParameter("Give a time with its zone, as in 2027-01-31T23:05+01:00.")


@click.command()
@click.argument("backup", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--keep-seals", is_flag=True, help="Go on with the seals that are in the home.")
@click.option("--to", callback=_moment, help="For an archive: the moment to go back to.")
def restore(backup: Path, keep_seals: bool, to: datetime | None = None) -> None:
    """Restore BACKUP, a dump or an archive, into a new home with an empty database, and verify it.

    The seals go on in a new epoch, which records the break for good.
    """
    home, is_archive = Home.find(), bool(Chain.each_in(backup))
    folders.require_mounted(home.seals)
    if is_archive and Environment().database_url:
        raise click.ClickException("An archive is restored into a home. Unset DATABASE_URL.")
    if is_archive:
        moment = recovery.recover(backup, home, to, keep_seals)
        click.echo(f"The database is as it was at {moment.isoformat(timespec='seconds')}.")
    elif Chain.each_in(backup.resolve().parent):
        raise click.UsageError(f"Give the archive's own folder, {backup.resolve().parent}.")
    elif to:
        raise click.UsageError(f"{backup} is not an archive, so it has only its own moment.")
    else:
        dumps.check(backup)
    with startup.opened(home, create=True, as_owner=True) as database:
        from audit.integrity.seals import operating
        from audit.integrity.verifying import whole

        database.require_owner()
        safety.require_durable_commits(database.owner_url)
        if not is_archive:
            dumps.load(backup, keep_seals)
        database.prepare(dump_first=False)  # the backup itself is the way back
        try:
            facts = operating.open_epoch(f"Restored from {backup.resolve().name}", key_is_lost=True)
        except BadSeal as error:
            raise click.ClickException(
                f"It is restored, but its seals do not hold: {error}."
            ) from None
        found = whole.verify(processes=cores.available())
    if found.faults:
        raise click.ClickException("It is restored, but is not intact. Run `pitbook verify`.")
    click.echo(f"{found.events:,} events are restored in {home.path}, and verified.")
    click.echo(
        f"Epoch {facts['epoch']} is open. Declare a gap at each table that has played since."
    )
