"""`pitbook person`: export all that is held on someone, or erase them."""

import click

from casino import startup
from casino.home import Home


@click.command()
@click.argument("act", type=click.Choice(["export", "erase"]))
@click.option("--patron", metavar="CARD", help="A patron's card number.")
@click.option("--staff", metavar="USERNAME", help="A member of staff's username.")
@click.option("--yes", is_flag=True, help="Erase without asking.")
@click.option("--demo", is_flag=True, help="Work on the demo's home.")
def person(act: str, patron: str | None, staff: str | None, yes: bool, demo: bool) -> None:
    """Print all that is held on a person as JSON, or erase their details and notes."""
    if (patron is None) == (staff is None):
        raise click.UsageError("Give either --patron or --staff.")
    with startup.up_to_date(Home.find(demo)):
        from audit.core.documents import download
        from audit.patrons import erasing, personal_data
        from tables.errors import Refusal
        from tables.floor.kinds import Sender
        from tables.floor.patrons import register
        from tables.models import Staff
        from tables.wording.messages import message_of

        try:
            found: personal_data.Person = (
                Staff.objects.get_by_natural_key(staff)
                if patron is None
                else register.holder_of(patron).person
            )
        except (Refusal, Staff.DoesNotExist):
            raise click.ClickException("Nobody has that card number or username.") from None
        if act == "export":
            file = personal_data.file(found, None)
            download.record_export(file.name, file.content, None)
            click.echo(file.content)
            return
        if not yes:
            click.confirm(f"Erase {found.name or found}? It cannot be undone.", abort=True)
        try:
            erasing.erase(found, Sender())
        except Refusal as refusal:
            raise click.ClickException(message_of(refusal)) from None
        click.echo("Erased. Backups that were made before now still hold the details.")
