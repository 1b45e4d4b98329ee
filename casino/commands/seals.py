"""`pitbook seals`: the keys and epochs of the house's seals."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from audit.integrity.seals.notes import BadSeal
from casino import startup
from casino.home import Home


@click.group()
def seals() -> None:
    """Show or change the key that seals the trail, or open a new epoch."""


@contextmanager
def _house() -> Iterator[None]:
    with startup.up_to_date(Home.find()):
        try:
            yield
        except BadSeal as error:
            raise click.ClickException(
                f"The seals do not hold: {error}. Run `pitbook verify`."
            ) from None


@seals.command()
def keys() -> None:
    """Print the public keys, the newest last."""
    with _house():
        from audit.integrity.seals.folder import Folder

        for key in Folder.ours().verifiers():
            click.echo(key)


@seals.command()
def rotate() -> None:
    """Sign with a new key from now on, and print it. Old seals still verify."""
    with _house():
        from audit.integrity.seals import operating

        click.echo(operating.rotate_key())
    click.echo("Give it to whoever checks your bundles: all new ones need it.", err=True)


@seals.command("new-epoch")
@click.option("--reason", required=True, help="What happened. It is kept for good.")
@click.option("--key-is-lost", is_flag=True, help="Make a new key if the folder has none.")
@click.confirmation_option(prompt="This records a break in the seals, for good. Go on?")
def new_epoch(reason: str, key_is_lost: bool) -> None:
    """Go on sealing after the database was restored from a backup."""
    with _house():
        from audit.integrity.seals import operating

        facts = operating.open_epoch(reason, key_is_lost=key_is_lost)
    click.echo(f"Epoch {facts['epoch']} is open. {facts['kept']} sealed segments were kept.")
