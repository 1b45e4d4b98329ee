"""`pitbook rebuild`: make the search tables again from the trail."""

import click

from casino import startup
from casino.home import Home


@click.command()
@click.option("--demo", is_flag=True, help="Work on the demo's home.")
def rebuild(demo: bool) -> None:
    """Empty the lists of rounds, shifts and disputes, and reconcile every shift again.

    Dealing may go on. A stored report gets a new version only if its figures differ.
    """
    with startup.opened(Home.find(demo)):
        from audit import following, tasks
        from audit.models import Round, Shift

        following.forget()
        tasks.sweep()
        click.echo(f"Rebuilt {Round.objects.count():,} rounds in {Shift.objects.count():,} shifts.")
